#include "orrery/app/stock/stock.hpp"

int main(int argc, char** argv) { return orrery::app::run_stock(argc, argv, ORRERY_OPEN_TOOLS); }
