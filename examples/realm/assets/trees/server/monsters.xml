<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Brawler">
  <BehaviorTree ID="Brawler">
    <ReactiveFallback>
      <ReactiveSequence>
        <find_foe range="{sight}" found="{foe}"/>
        <ReactiveFallback>
          <strike at="{foe}"/>
          <follow target="{foe}" within="8" speed="{speed}"/>
        </ReactiveFallback>
      </ReactiveSequence>
      <wander radius="36" pause_seconds="2.5" speed="20"/>
    </ReactiveFallback>
  </BehaviorTree>

  <BehaviorTree ID="Widow">
    <ReactiveFallback>
      <ReactiveSequence>
        <find_foe range="120" found="{foe}"/>
        <Sequence>
          <cast ability="spray" at="{foe}"/>
          <ForceSuccess>
            <Timeout msec="2500">
              <Sequence>
                <go_to to="{foe}" within="22" speed="52"/>
                <strike at="{foe}"/>
              </Sequence>
            </Timeout>
          </ForceSuccess>
          <cast ability="miasma" at="{foe}"/>
          <wait seconds="0.8"/>
        </Sequence>
      </ReactiveSequence>
      <wander radius="30" pause_seconds="2" speed="20"/>
    </ReactiveFallback>
  </BehaviorTree>

  <TreeNodesModel>
    <SubTree ID="Brawler">
      <input_port name="sight" default="80"/>
      <input_port name="speed" default="38"/>
    </SubTree>
  </TreeNodesModel>
</root>
