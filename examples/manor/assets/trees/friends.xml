<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Stroller">
  <BehaviorTree ID="Stroller">
    <ReactiveFallback>
      <Sequence name="Stop for a visitor">
        <see range="28" found="{visitor}"/>
        <face toward="{visitor}"/>
        <wait seconds="0.5"/>
      </Sequence>
      <wander radius="28" pause_seconds="2" speed="22"/>
    </ReactiveFallback>
  </BehaviorTree>

  <BehaviorTree ID="Tilly">
    <Sequence _skipIf="!$has_met_tilly">
      <accompany leader="{player}" _skipIf="alive(self.Companion.leader)"/>
      <follow target="{self.Companion.leader}" within="24"/>
    </Sequence>
  </BehaviorTree>
</root>
