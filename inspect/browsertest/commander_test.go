package browsertest

import (
	"path/filepath"
	"testing"
)

func TestACommanderGivesItsReasonsAndItsUnitsCanBeSelected(t *testing.T) {
	program := filepath.Join(t.TempDir(), "example")
	goTool(t, nil, "build", "-o", program, "./example")
	b := open(t, serveScene(t, program, "skirmish"))
	b.click("#commander-tab:not([hidden])", "Commander")
	b.see("#commander-report", "seats are taken")
	b.eval(`fetch('api/control', {method: 'POST', headers: {'Content-Type': 'application/json'}, body: '{"Speed": 4}'})`)
	b.see("#commander-report", "1 × hall")
	b.click("#pause", "")
	b.see("#pause", "Resume")
	b.click("#commander-report button", "place")
	b.shoot("commander")

	unit := b.eval(`document.querySelector('#commander-report [title^=Select]').textContent`)
	b.click("#commander-report [title^=Select]", unit)
	b.see("#name", "agent "+unit)
	b.click("#commander-names button", "red")
	b.see("#commander-report", "It is informed.")
}
