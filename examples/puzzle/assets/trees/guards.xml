<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Guard">
  <!-- Each looks out on every tick, and goes about his duty while there is nothing to see to. -->
  <BehaviorTree ID="Guard">
    <ReactiveFallback>
      <SubTree ID="LookOut"/>
      <patrol route="beat" speed="30" pause_seconds="0.6"/>
    </ReactiveFallback>
  </BehaviorTree>

  <BehaviorTree ID="Sentry">
    <ReactiveFallback>
      <SubTree ID="LookOut"/>
      <Sequence>
        <go_to to="post" speed="30"/>
        <turn way="right"/>
        <wait seconds="1"/>
      </Sequence>
    </ReactiveFallback>
  </BehaviorTree>

  <BehaviorTree ID="LookOut">
    <ReactiveFallback>
      <Sequence name="Give chase">
        <Fallback>
          <see range="84" cone_degrees="70" found="{foe}"/>
          <see range="16" found="{foe}"/>
        </Fallback>
        <ScriptCondition code="!foe.Held"/>
        <face toward="{foe}"/>
        <play_sound file="sounds/alert.ogg"/>
        <say text="!" seconds="0.4"/>
        <Timeout msec="3500">
          <go_to to="{foe}" within="12" speed="76"/>
        </Timeout>
        <attack target="{foe}" range="24" windup_seconds="0" recover_seconds="1.8"/>
      </Sequence>
      <Sequence name="Look into a noise">
        <hear found="{noise}"/>
        <say text="?" seconds="0.8"/>
        <go_to to="{noise}" within="24" speed="40"/>
        <say text="Who's there?" seconds="2"/>
        <turn way="left"/>
        <wait seconds="1.5"/>
        <turn way="right"/>
        <wait seconds="1.5"/>
      </Sequence>
    </ReactiveFallback>
  </BehaviorTree>
</root>
