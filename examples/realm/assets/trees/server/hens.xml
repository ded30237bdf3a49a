<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Stroller">
  <BehaviorTree ID="Stroller">
    <wander radius="28" pause_seconds="2" speed="22"/>
  </BehaviorTree>

  <BehaviorTree ID="Fighter">
    <ReactiveFallback>
      <ReactiveSequence>
        <find_foe range="80" found="{foe}"/>
        <ReactiveFallback>
          <strike at="{foe}"/>
          <follow target="{foe}" within="8" speed="90"/>
        </ReactiveFallback>
      </ReactiveSequence>
      <follow target="{self.Companion.leader}" within="24" speed="90"/>
    </ReactiveFallback>
  </BehaviorTree>
</root>
