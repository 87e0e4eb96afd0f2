package splice

import (
	"cmp"
	"strings"

	"github.com/noumiso/noumiso/planner/internal/document"
)

// step returns one level of the file's indentation.
func (f *File) step() string {
	if f.format == document.XML {
		if len(f.root.Children) > 0 {
			return cmp.Or(f.margin(f.startOf(f.root.Children[0])), "  ")
		}
	} else if i := f.top.find("trees"); i >= 0 && len(f.top.entries[i].value.entries) > 0 {
		trees := f.top.entries[i]
		return cmp.Or(strings.TrimPrefix(f.margin(trees.value.entries[0].start), f.margin(trees.start)), "  ")
	}
	return "  "
}

// add returns the cuts that make text the ith entry of a collection, which has entries or brackets.
func (f *File) add(to *value, i int, text string) []cut {
	switch last := len(to.entries) - 1; {
	case !to.flow:
		return []cut{f.addToBlock(to, i, text)}
	case last < 0:
		return []cut{{to.end - 1, to.end - 1, text}}
	case !to.bracketed && i == 0:
		return []cut{{to.start, to.start, "{" + text + ", "}, {to.end, to.end, "}"}}
	case !to.bracketed:
		return []cut{{to.start, to.start, "{"}, {to.end, to.end, ", " + text + "}"}}
	}
	next := to.entries[min(i, len(to.entries)-1)]
	margin, gap := f.margin(next.start), " "
	if f.startsLine(next.start) {
		gap = "\n" + margin
	}
	text = indent(text, margin)
	end := next.value.end
	switch {
	case i < len(to.entries) && gap != " ":
		at := f.commentsAbove(next.start)
		return []cut{{at, at, margin + text + ",\n"}}
	case i < len(to.entries):
		return []cut{{next.start, next.start, text + ", "}}
	case gap != " " && f.withComment(end) > end:
		return []cut{{end, end, ","}, {f.lineEnd(end), f.lineEnd(end), gap + text}}
	}
	return []cut{{end, end, "," + gap + text}}
}

func (f *File) addToBlock(to *value, i int, text string) cut {
	next := to.entries[min(i, len(to.entries)-1)]
	margin, gap := f.padding(next.start), "\n"
	text = indent(text, margin)
	if len(to.entries) > 1 && f.blankAbove(f.commentsAbove(to.entries[min(max(i, 1), len(to.entries)-1)].start)) {
		gap = "\n\n"
	}
	switch {
	case i == len(to.entries):
		at := f.lineEnd(next.value.end)
		return cut{at, at, gap + margin + text}
	case !f.startsLine(next.start):
		return cut{next.start, next.start, text + "\n" + margin}
	}
	at := f.commentsAbove(next.start)
	return cut{at, at, margin + text + gap}
}

// drop returns the cuts that take an entry out of a collection, with the comments above it and beside it.
func (f *File) drop(from *value, i int) []cut {
	e, first, last := from.entries[i], i == 0, i == len(from.entries)-1
	end := e.value.end
	if from.flow {
		end = f.afterComma(end)
	}
	switch alone := f.startsLine(e.start) && f.endsLine(f.withComment(end)); {
	case from.bracketed && first && last:
		return []cut{{from.start + len(properties.FindString(f.text[from.start:])) + 1, from.end - 1, ""}}
	case alone && from.flow && last && end == e.value.end:
		before := from.entries[i-1].value.end
		comma := f.afterComma(before)
		return []cut{{comma - 1, comma, ""}, f.dropLines(f.commentsAbove(e.start), end, first, last)}
	case alone:
		return []cut{f.dropLines(f.commentsAbove(e.start), end, first, last)}
	case !last:
		return []cut{{e.start, from.entries[i+1].start, ""}}
	case !first:
		return []cut{{from.entries[i-1].value.end, e.value.end, ""}}
	}
	return []cut{{e.start, e.value.end, ""}}
}

// assign returns the cut that gives a pair another value, which fits on its line.
func (f *File) assign(e entry, text string) cut {
	switch v := e.value; {
	case e.colon == e.key.end:
		return cut{e.colon, e.colon, ": " + text}
	case text == "":
		return cut{e.colon, v.end, ""}
	case v.start == v.end || !v.flow && v.start > f.lineEnd(e.colon):
		return cut{e.colon, v.end, " " + text}
	}
	return cut{e.value.start, e.value.end, text}
}

// fill returns the cuts that give a pair whose value is vacant a collection of one entry. brackets are those of its kind.
func (f *File) fill(e entry, brackets, text string) []cut {
	margin := f.margin(e.start)
	switch {
	case f.format == document.JSON:
		return []cut{f.assign(e, brackets[:1]+indent("\n"+text, margin+f.step())+"\n"+margin+brackets[1:])}
	case e.key.parent.flow:
		return []cut{f.assign(e, brackets[:1]+indent(text, margin+f.step())+brackets[1:])}
	}
	at := f.lineEnd(e.value.end)
	return []cut{f.assign(e, ""), {at, at, indent("\n"+text, f.padding(e.start)+f.step())}}
}

// put adds a pair to the end of the mapping that is another pair's value, or is to be.
func (f *File) put(e entry, pair func(flow bool) string) error {
	switch {
	case e.value.isVacant():
		return f.splice(f.fill(e, "{}", pair(e.key.parent.flow))...)
	case e.value.isMapping():
		return f.splice(f.add(e.value, len(e.value.entries), pair(e.value.flow))...)
	}
	return errLayout
}
