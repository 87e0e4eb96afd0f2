<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4">
  <Keys>
    <Key name="hp" type="float" default="100"/>
    <Key name="enemy" type="entity"/>
    <Key name="cover" type="vec"/>
    <Key name="beat" type="points"/>
    <Key name="seat" type="entity"/>
    <Key name="rounds" type="int" shared="team"/>
  </Keys>
  <BehaviorTree ID="Guard">
    <Fallback>
      <If condition="enemy &amp;&amp; hp &lt; 30" abort="Both">
        <SubTree ID="Hide" threat="enemy"/>
      </If>
      <If condition="seat">
        <SubTree ID="UseObject" object="seat"/>
        <Script code="clear(seat)"/>
      </If>
      <StateMachine>
        <State name="Walk">
          <MoveAlong points="beat"/>
          <Transition to="Rest" when="Done"/>
        </State>
        <State name="Rest">
          <Script code="rounds += 1"/>
          <Transition to="Walk" after="60"/>
        </State>
      </StateMachine>
    </Fallback>
  </BehaviorTree>
  <BehaviorTree ID="Hide">
    <Sequence>
      <Query result="cover">
        <Grid radius="8" spacing="1"/>
        <Hidden from="threat"/>
        <Near reach="10"/>
      </Query>
      <MoveTo goal="cover"/>
      <Wait seconds="time"/>
    </Sequence>
  </BehaviorTree>
  <TreeNodesModel>
    <SubTree ID="Hide">
      <input_port name="threat"/>
      <input_port name="time" default="60"/>
    </SubTree>
  </TreeNodesModel>
</root>
