<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4">
  <!-- He keeps to one order, so that it can be learned, and does more of it as he weakens. -->
  <BehaviorTree ID="Lord">
    <ReactiveFallback>
      <!-- Whoever steers Tilly is helpless, so he only waits. -->
      <ReactiveSequence>
        <ScriptCondition code="$is_warded"/>
        <Sequence>
          <go_to to="middle" speed="90"/>
          <wait seconds="60"/>
        </Sequence>
      </ReactiveSequence>
      <Sequence>
        <Script code="fury := 3 - floor(2.99 * Health.points / Health.most)"/>
        <find_foe range="400" found="{foe}"/>
        <Repeat num_cycles="{fury}">
          <cast ability="cog_fan" at="{foe}"/>
        </Repeat>
        <wait seconds="1"/>
        <Repeat num_cycles="{fury}">
          <cast ability="toll" at="{foe}"/>
        </Repeat>
        <wait seconds="1.2"/>
        <say text="!" seconds="0.3"/>
        <cast ability="rush" at="{foe}"/>
        <go_to to="middle" speed="70"/>
        <cast ability="cog_ring"/>
        <wait seconds="1.4"/>
      </Sequence>
    </ReactiveFallback>
  </BehaviorTree>
</root>
