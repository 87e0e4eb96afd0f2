package main

import (
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn"
)

// soldierPlan is found past seven methods that do not apply, and one that fails after a step and is taken back.
const soldierPlan = "Equip(rifle), Fetch, Reload, Radio, Sneak, Crouch, Aim, Fire"

// soldier is a domain of 30 tasks, 10 of them compound.
func soldier() *htn.Definition {
	d := htn.Define("soldier").Type("weapon", "pistol", "rifle").Facts("owns(weapon)", "holds(weapon)").Given("owns(rifle)")
	live := d.Compound("Live")
	live.Method("survive").If("hp < 25").Do("Retreat", "Heal")
	live.Method("fight").If("seen").Do("Arm", "Alert", "Approach", "Attack")
	live.Method("search").If("heard").Do("Search")
	live.Method("patrol").Do("Walk", "Look")
	retreat := d.Compound("Retreat")
	retreat.Method("hide").If("cover").Do("Sneak", "Crouch")
	retreat.Method("flee").Do("Flee")
	heal := d.Compound("Heal")
	heal.Method("kit").If("kits > 0").Do("Bandage")
	heal.Method("rest").Do("Rest")
	arm := d.Compound("Arm")
	arm.Method("armed").If("any(w: weapon, holds(w))").Do("Load")
	arm.Method("draw").Choose("w: weapon").If("owns(w)").Do("Equip(w)", "Load")
	load := d.Compound("Load")
	load.Method("loaded").If("ammo > 0")
	load.Method("spare").If("clips > 0").Do("Reload")
	load.Method("fetch").Do("Fetch", "Reload")
	alert := d.Compound("Alert")
	alert.Method("known").If("alerted")
	alert.Method("radio").If("radio").Do("Radio")
	alert.Method("shout").Do("Shout")
	approach := d.Compound("Approach")
	approach.Method("near").If("range < 10")
	approach.Method("rush").If("hp > 50").Do("Sprint", "Vault")
	approach.Method("sneak").If("cover").Do("Sneak", "Crouch")
	attack := d.Compound("Attack")
	attack.Method("melee").If("range < 2").Do("Stab")
	attack.Method("ranged").Do("Shoot")
	shoot := d.Compound("Shoot")
	shoot.Method("grenade").If("grenades > 0 && range > 5").Do("Throw")
	shoot.Method("gun").If("ammo > 0").Do("Aim", "Fire")
	d.Compound("Search").Method("look").Do("Walk", "Look", "Report")

	d.Primitive("Equip", "w: weapon").If("owns(w)").Effects("holds(w)").Seconds("1")
	d.Primitive("Radio").If("radio").Effects("alerted").Seconds("4").Unattended()
	for _, p := range [][3]string{
		{"Fetch", "clips < 3", "clips += 1"}, {"Reload", "clips > 0", "clips -= 1; ammo = 30"}, {"Shout", "!alerted", "alerted"},
		{"Sprint", "stamina > 10", "stamina -= 30; range = 12"}, {"Vault", "stamina > 20", "range = 1"},
		{"Sneak", "cover", "range = 8"}, {"Crouch", "range < 10", "hidden"}, {"Flee", "stamina > 0", "range = 50"},
		{"Aim", "seen && hidden", "aimed"}, {"Fire", "aimed && ammo > 0", "ammo -= 3; !aimed"}, {"Stab", "range < 2", "!seen"},
		{"Throw", "grenades > 0", "grenades -= 1"}, {"Bandage", "kits > 0", "kits -= 1; hp += 40"}, {"Rest", "!seen", "hp += 10"},
		{"Walk", "stamina > 0", "!hidden"}, {"Look", "!seen", "!heard"}, {"Report", "radio", "!alerted"},
	} {
		d.Primitive(p[0]).If(p[1]).Effects(p[2]).Seconds("1")
	}
	d.Primitive("Idle").Seconds("1")
	return d
}

func soldierBoard(schema *blackboard.Schema) (board *blackboard.Board, err error) {
	board = new(blackboard.Board)
	return board, errors.Join(
		declareAll(schema, board, map[string]float64{"hp": 80, "stamina": 40, "range": 30}, "hp", "stamina", "range"),
		declareAll(schema, board, map[string]int{"kits": 1}, "ammo", "clips", "grenades", "kits"),
		declareAll(schema, board, map[string]bool{"seen": true, "cover": true, "radio": true}, "seen", "heard", "cover", "radio", "alerted", "hidden", "aimed"),
	)
}

func declareAll[T blackboard.Value](schema *blackboard.Schema, board *blackboard.Board, values map[string]T, names ...string) error {
	for _, name := range names {
		key, err := blackboard.Declare[T](schema, name)
		if err != nil {
			return err
		}
		key.Set(board, values[name])
	}
	return nil
}

// planFigures times a whole search, from copying the blackboard to the finished plan; and then with its schedule.
func planFigures() (figures []figure, err error) {
	const batches, plans = 101, 500
	schema := new(blackboard.Schema)
	board, err := soldierBoard(schema)
	if err != nil {
		return nil, err
	}
	domain, err := htn.NewLibrary(bt.NewLibrary[struct{}](schema)).Compile(soldier())
	if err != nil {
		return nil, err
	}
	var planner htn.Planner
	var before, after runtime.MemStats
	allocations := 0.
	for agents, name := range []string{"game", "scheduled"} {
		request, times := htn.Request{Domain: domain, Board: board, Agents: agents}, make([]float64, batches)
		if planner.Solve(request) != htn.Found || planner.Plan().String() != soldierPlan {
			return nil, fmt.Errorf("the plan is %v: %s", planner.Plan(), planner.Why())
		}
		runtime.ReadMemStats(&before)
		for i := range times {
			began := time.Now()
			for range plans {
				planner.Solve(request)
			}
			times[i] = float64(time.Since(began).Nanoseconds()) / plans
		}
		runtime.ReadMemStats(&after)
		allocations = max(allocations, float64(after.Mallocs-before.Mallocs)/(batches*plans))
		figures = append(figures, figure{name, quantile(times, 0.5), "ns/plan"})
	}
	return append(figures, figure{"allocations", allocations, "per plan"}), nil
}
