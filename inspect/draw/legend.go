package draw

import (
	"image"
	"image/color"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/noumiso/noumiso/geom"
)

// LegendEntry says what a colour stands for.
type LegendEntry struct {
	Label string
	Color color.NRGBA
}

// The legend's layout, in pixels.
const (
	margin      = 6
	lineHeight  = 16
	baseline    = 12
	letterWidth = 7
	swatchSide  = 10
	labelIndent = swatchSide + 5
	entryGap    = 14
)

// Legend writes entries, and under them a caption of one line, in a strip below the view, in place of the last
// legend. The image grows to hold the strip and never shrinks, so in a [GIF] call it before the first frame, and
// again whenever the caption changes. Text that is too wide is cut short. The font has only ASCII.
func (p *Picture) Legend(entries []LegendEntry, caption string) {
	places := make([]image.Point, len(entries))
	at := image.Pt(margin, p.height+margin)
	for i, e := range entries {
		width := labelIndent + letterWidth*utf8.RuneCountInString(e.Label)
		if at.X > margin && at.X+width > p.width-margin {
			at = image.Pt(margin, at.Y+lineHeight)
		}
		places[i] = at
		at.X += width + entryGap
	}
	if len(entries) > 0 {
		at = image.Pt(margin, at.Y+lineHeight)
	}
	p.growTo(at.Y + lineHeight + margin)

	// The strip has the view's background, so a translucent swatch looks as its shapes do.
	paper := p.background
	paper.A = 255
	pen := color.NRGBA{R: 230, G: 230, B: 230, A: 255}
	if color.GrayModel.Convert(paper).(color.Gray).Y >= 128 {
		pen = color.NRGBA{R: 25, G: 25, B: 25, A: 255}
	}
	rule := pen
	rule.A = 64
	p.fill(image.Rect(0, p.height, p.width, p.image.Rect.Max.Y), paper)
	p.fill(image.Rect(0, p.height, p.width, p.height+1), rule)
	for i, e := range entries {
		p.fill(image.Rect(0, baseline-swatchSide, swatchSide, baseline).Add(places[i]), e.Color)
		p.write(places[i].Add(image.Pt(labelIndent, 0)), e.Label, pen)
	}
	p.write(at, caption, pen)
}

// Label writes a line of text with its top left corner at a point of the view. The font has only ASCII.
func (p *Picture) Label(at geom.Vec, text string, c color.NRGBA) {
	if px := p.toPixels(at); px.X >= 0 && px.X < float64(p.width) && px.Y >= 0 && px.Y < float64(p.height) {
		p.write(image.Pt(int(px.X), int(px.Y)), text, c)
	}
}

func (p *Picture) write(at image.Point, text string, c color.NRGBA) {
	const more = "..."
	if room, letters := (p.width-margin-at.X)/letterWidth, []rune(text); len(letters) > room {
		text = string(letters[:max(room-len(more), 0)]) + more
	}
	d := font.Drawer{Dst: p.image, Src: image.NewUniform(c), Face: basicfont.Face7x13, Dot: fixed.P(at.X, at.Y+baseline)}
	d.DrawString(text)
}
