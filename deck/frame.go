package deck

import (
	"image/color"
	"strings"

	"foredeck/app/api"
	"foredeck/deck/typeset"
)

// frame is all that a deck shows at one moment, and what each key then means.
type frame struct {
	keys       []key // the grid, then the touch keys
	strip      face
	taskPage   int // the view's, after its turns
	dimmed     bool
	brightness int
}

type key struct {
	face
	does action
}

// face decides a picture: equal faces need no new one.
type face struct {
	tone   tone
	button bool // the title and the footer stand in the centre
	title  string
	body   body
	footer string
	// progress and gauge run from 0 to 1: a plan's steps, and a long press.
	progress, gauge float64
}

// body is text that has been wrapped already, since a layout must know whether it fits.
type body struct {
	lines [maxLines]typeset.Line
	style typeset.Style
}

const maxLines = 5

func newBody(lines []typeset.Line, style typeset.Style) body {
	b := body{style: style}
	copy(b.lines[:], lines)
	return b
}

// words returns what a face says.
func (f face) words() string {
	var text strings.Builder
	text.WriteString(f.title + " ")
	for _, line := range f.body.lines {
		text.WriteString(line.Text)
		if !line.Split {
			text.WriteByte(' ')
		}
	}
	return strings.Join(strings.Fields(text.String()+" "+f.footer), " ")
}

// tone is a face's colours. They are the window's, and mean the same.
type tone int

const (
	plain   tone = iota
	faded        // a key that has its place but nothing to do
	paper        // a request
	amber        // a person is needed
	primed       // amber that a long press has yet to fill
	blue         // working
	green        // finished and unread
	red          // failure, denial or risk
	chosen       // a selected option
	unlit        // a touch key with nothing to do
	pageLit      // a touch key that turns the page
)

type palette struct{ fill, ink, quiet, gauge color.RGBA }

func (t tone) palette() palette {
	const light, dim, dark, gold = 0xf1f3f6, 0xa3abb9, 0x1a1200, 0xffb224
	colors := [...][4]uint32{
		plain:   {0x14171d, light, dim, 0x3f4756},
		faded:   {0x14171d, 0x596170, 0x596170},
		paper:   {0x232833, light, dim},
		amber:   {gold, dark, dark},
		primed:  {0x4a3610, 0xffffff, 0xffe2ad, 0xc98300},
		blue:    {0x14335c, light, 0xc3dcff},
		green:   {0x11442f, light, 0xbdf0d7},
		red:     {0x5c1c1c, light, 0xffd0d0},
		chosen:  {0xe4e7ec, 0x0e1014, 0x3a414e},
		unlit:   {},
		pageLit: {0x929bab},
	}[t]
	return palette{rgb(colors[0]), rgb(colors[1]), rgb(colors[2]), rgb(colors[3])}
}

func rgb(hex uint32) color.RGBA { return color.RGBA{byte(hex >> 16), byte(hex >> 8), byte(hex), 0xff} }

// action is what a key means. When any field changes, so has the meaning.
type action struct {
	verb      verb
	task, ask string
	decision  api.Decision
	request   string // the text that was shown for the ask
	part      int    // of a question
	number    int    // an option, or how far to move
	long      bool   // it takes a long press
}

type verb int

const (
	nothing verb = iota

	// These move about the deck.
	openTask
	goBack
	turnPage
	stepAsk
	pick
	finishPart

	// These reach the backend.
	answer
	interrupt
	show
)

func button(tone tone, title, footer string, does action) key {
	return key{face{tone: tone, button: true, title: title, footer: footer}, does}
}

// disabled keeps an action's place while it has nothing to act on.
func disabled(title string) key { return button(faded, title, "", action{}) }
