package mapfile_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/noumiso/noumiso/nav/mapfile"
)

const project = `{"folders":["maps"], "objectTypesFile":"types.xml", "propertyTypes":[
	{"name":"Lock", "type":"class", "members":[{"name":"key", "value":"iron"}, {"name":"level", "value":1}, {"name":"pins", "value":3}]},
	{"name":"Chest", "type":"class", "useAs":["object", "tile"], "members":[
		{"name":"gold", "value":5}, {"name":"heavy", "value":false}, {"name":"wall", "type":"string", "value":""},
		{"name":"lock", "type":"class", "propertyType":"Lock", "value":{"key":"brass"}},
		{"name":"loot", "type":"list", "value":[{"type":"int", "value":1}, {"type":"int", "value":2}, {"type":"int", "value":3}, {"type":"int", "value":4}]}]},
	{"name":"Rock", "type":"class", "useAs":["tile", "layer", "map"], "members":[{"name":"solid", "value":true}]},
	{"name":"Loop", "type":"class", "members":[{"name":"next", "type":"class", "propertyType":"Loop", "value":{}}]},
	{"name":"Colour", "type":"enum", "values":["red"]}]}`

const (
	chestTMX = `<map width="1" height="1" tilewidth="16" tileheight="16">
	<tileset firstgid="1"><tile id="0" type="Chest"><properties><property name="gold" value="9"/></properties></tile></tileset>
	<objectgroup name="Water"><object gid="1"><properties>
		<property name="lock" type="class" propertytype="Lock"><properties><property name="level" value="2"/></properties></property>
		<property name="loot" type="list"><item value="rope"/><item type="list"><item type="bool" value="true"/></item>
			<item type="class" propertytype="Lock"><properties><property name="pins" value="7"/></properties></item></property>
		<property name="spare" type="class" propertytype="Loop"/>
	</properties></object></objectgroup></map>`
	chestJSON = `{"width":1, "height":1, "tilewidth":16, "tileheight":16,
	"tilesets":[{"firstgid":1, "tiles":[{"id":0, "type":"Chest", "properties":[{"name":"gold", "value":9}]}]}],
	"layers":[{"type":"objectgroup", "name":"Water", "objects":[{"gid":1, "properties":[
		{"name":"lock", "type":"class", "propertytype":"Lock", "value":{"level":2}},
		{"name":"loot", "type":"list", "value":[{"type":"string", "value":"rope"}, {"type":"list", "value":[{"type":"bool", "value":true}]},
			{"type":"class", "propertytype":"Lock", "value":{"pins":7}}]},
		{"name":"spare", "type":"class", "propertytype":"Loop", "value":{}}]}]}]}`
)

func TestListsAndClassesAreInheritedAsInTiled(t *testing.T) {
	want := map[string]string{
		"gold": "9", "heavy": "false", "lock.key": "brass", "lock.level": "2", "lock.pins": "3",
		"loot.0": "rope", "loot.1.0": "true", "loot.2.key": "iron", "loot.2.level": "1", "loot.2.pins": "7",
	}
	for _, text := range []string{chestTMX, chestJSON} {
		m := open(t, folder(t, "game.tiled-project", project, "maps/one/a", text), "maps/one/a", mapfile.Options{})
		if diff := cmp.Diff(want, m.Objects[0].Properties); diff != "" || m.Project != "game.tiled-project" {
			t.Errorf("%.4s, with the project %q:\n%s", text, m.Project, diff)
		}
	}
}

func TestClassesMakeTerrainInTheirOwnProjectOnly(t *testing.T) {
	const text = `<map class="Rock" width="4" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1"><tile id="1" type="Rock"/></tileset>
		<layer name="Water"><data encoding="csv">2,0,0,0</data></layer><layer class="Rock"><data encoding="csv">0,1,0,0</data></layer>
		<objectgroup><object type="Rock" x="40" y="8"/><object type="Old" x="56" y="8"/></objectgroup></map>`
	files := folder(t, "game.tiled-project", project, "._game.tiled-project", "\x00", "maps/a.tmx", text, "elsewhere/a.tmx", text,
		"types.xml", `<objecttypes><objecttype name="Old"><property name="pit" type="bool" default="true"/></objecttype></objecttypes>`,
		"broken/a.tmx", text, "broken/b.tiled-project", "{\n]")
	for name, want := range map[string]string{
		"maps/a.tmx": "##.o/", "elsewhere/a.tmx": "~.../", "broken/a.tmx": `broken/a.tmx: project "b.tiled-project": 2:1: this is not valid JSON`,
	} {
		if got := outcome(mapfile.Open(files, name, mapfile.Options{})); !strings.HasPrefix(got, want) {
			t.Errorf("%s gives %s, want %s", name, got, want)
		}
	}
	if m := open(t, files, "maps/a.tmx", mapfile.Options{}); m.Properties["solid"] != "true" {
		t.Errorf("the map has %v", m.Properties)
	}
}
