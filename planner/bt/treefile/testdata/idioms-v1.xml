<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4">
  <Keys>
    <Key name="rounds" type="int" default="2"/>
    <Key name="heat" type="float" default="0.5"/>
    <Key name="mood" values="calm, angry"/>
    <Key name="armed" type="bool"/>
  </Keys>
  <BehaviorTree ID="Main">
    <Sequence>
      <builtin.script code="heat = heat + 0.25 // warming up&#10;armed = not armed and mood != &quot;angry&quot;&#10;"/>
      <Switch2 variable="mood" case_1="calm" case_2="angry">
        <Say text="calm"/>
        <Say text="angry"/>
        <Say text="neither"/>
      </Switch2>
      <Fallback>
        <If condition="heat == 1">
          <Say text="hot"/>
          <SetBlackboard output_key="mood" value="angry"/>
        </If>
        <Say text="cool"/>
      </Fallback>
      <Report n="rounds"/>
      <SubTree ID="Report" n="1" flag="true"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Report">
    <Sequence>
      <IfThenElse>
        <If condition="flag"/>
        <Say text="armed"/>
        <Say text="unarmed"/>
      </IfThenElse>
      <Count rounds="n"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Count">
    <IfThenElse>
      <If condition="rounds == 1"/>
      <Say text="one"/>
      <Say text="many"/>
    </IfThenElse>
  </BehaviorTree>
  <TreeNodesModel>
    <SubTree ID="Report">
      <input_port name="n"/>
      <input_port name="flag" default="armed"/>
    </SubTree>
    <SubTree ID="Count">
      <input_port name="rounds"/>
    </SubTree>
  </TreeNodesModel>
</root>
