<?xml version="1.0"?>
<root BTCPP_format="4" main_tree_to_execute="Main">
  <Keys>
    <Key name="rounds" type="int" default="2"/>
    <Key name="heat" type="float" default="0.5"/>
    <Key name="mood" values="calm, angry"/>
    <Key name="armed" type="bool"/>
  </Keys>
  <BehaviorTree ID="Main">
    <Sequence>
      <RunOnce name="defaults for BehaviorTree.CPP">
        <ForceSuccess>
          <ParallelAll>
            <SetBlackboard output_key="_probe_armed" value="{armed}" _onFailure="armed := false"/>
            <SetBlackboard output_key="_probe_heat" value="{heat}" _onFailure="heat := 0.5"/>
            <SetBlackboard output_key="_probe_mood" value="{mood}" _onFailure="mood := 'calm'"/>
            <SetBlackboard output_key="_probe_rounds" value="{rounds}" _onFailure="rounds := 2"/>
          </ParallelAll>
        </ForceSuccess>
      </RunOnce>
      <Sequence>
        <Script code="heat := heat + 0.25; armed := !armed &amp;&amp; mood != 'angry'"/>
        <Switch2 variable="{mood}" case_1="calm" case_2="angry">
          <Say text="calm"/>
          <Say text="angry"/>
          <Say text="neither"/>
        </Switch2>
        <Fallback>
          <Sequence _failureIf="!(heat &gt;= 1 &amp;&amp; heat &lt;= 1)">
            <Say text="hot"/>
            <Script code="mood := 'angry'"/>
          </Sequence>
          <Say text="cool"/>
        </Fallback>
        <SubTree ID="Report" n="{rounds}" flag="{@armed}" _autoremap="true"/>
        <SubTree ID="Report" n="1" flag="1" _autoremap="true"/>
      </Sequence>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Report">
    <Sequence>
      <IfThenElse>
        <ScriptCondition code="flag"/>
        <Say text="armed"/>
        <Say text="unarmed"/>
      </IfThenElse>
      <SubTree ID="Count" rounds="{n}" _autoremap="true"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Count">
    <IfThenElse>
      <ScriptCondition code="rounds == 1"/>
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
