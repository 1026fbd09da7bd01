package deck

import (
	"flag"
	"image"
	"image/draw"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"foredeck/app/api"
	"foredeck/deck/hid"
	"foredeck/deck/hid/hidtest"
)

var gallery = flag.String("gallery", "", "write each model's pages, as a deck decodes them, to this folder")

// scenes returns a rig on each kind of page.
func scenes(t *testing.T, id string) (rigs []*rig) {
	add := func(tasks []api.Task, page string, asks ...api.Ask) *rig {
		r := newRig(t, id, tasks, asks...)
		r.open(page)
		rigs = append(rigs, r)
		return r
	}
	test := withRule(command("a", "npm test -- auth"), "Bash(npm test *)")
	edit := command("e", "/Users/dev/checkout-api/src/auth/callback.ts (+12 −3 lines)")
	edit.Tool, edit.Headline = "Edit", "Wants to edit a file"
	foreign := team()
	for i, title := range []string{"修复登录重定向", "Исправить вход", "إصلاح الدخول", "로그인 수정", "תיקון כניסה", "लॉगिन ठीक करें", "Ship it 🚀"} {
		foreign[i].Title = title
	}

	add(team(), "", test, questions(database))
	add(slices.Concat(team()[1:3], team()[4:], crowd(30), team()[:1]), "")
	add(team(), "", careful("c", "git push --force origin main"))
	held := add(team(), "login", careful("c", "git push --force origin main"))
	held.down(held.find("Hold to allow"))
	held.wait(holdTime / 3)
	add(team(), "login", edit)
	add(team(), "login", command("l", endless))
	add(team(), "cart", questions(database, checks))
	add(team(), "cart", questions(checks)).tap("Unit tests")
	add(team(), "login", plan(longPlan)).onShow("p")
	add(team(), "login", dialog)
	add(team(), "limit")
	add(foreign, "", command("f", "echo 你好\nls"))
	dimmed := add(team(), "", edit)
	dimmed.wait(dimmed.world.dimAfter)
	add(nil, "")
	return rigs
}

func TestEveryPageSurvivesTheWire(t *testing.T) {
	eachDisplay(t, func(t *testing.T, id string) {
		var sheets []*image.RGBA
		for _, r := range scenes(t, id) {
			device := hidtest.New(id)
			everything := change{strip: r.model.HasStrip(), light: true}
			for i := range r.frame.keys {
				everything.keys = append(everything.keys, i)
			}
			if err := (&plugged{device: hid.NewDevice(r.model, device), panel: r.panel}).write(everything); err != nil {
				t.Fatal(err)
			}
			var buttons []image.Image
			for i, key := range r.frame.keys {
				buttons = append(buttons, device.Picture(i))
				alike(t, r.button(i, key.face), buttons[i], key.words())
			}
			alike(t, r.strip(r.frame.strip), device.Picture(hidtest.Strip), "the strip")
			if *gallery != "" {
				sheets = append(sheets, sheet(r.model, buttons, device.Picture(hidtest.Strip)))
			}
		}
		if *gallery != "" {
			writeGallery(t, id, sheets)
		}
	})
}

// alike allows for JPEG's losses, which leave green nearly as it was.
func alike(t *testing.T, want *image.RGBA, got image.Image, what string) {
	t.Helper()
	for y := 0; y < want.Rect.Dy(); y += 3 {
		for x := 0; x < want.Rect.Dx(); x += 3 {
			_, green, _, _ := got.At(x, y).RGBA()
			if difference := int(green>>8) - int(want.RGBAAt(x, y).G); max(difference, -difference) > 64 {
				t.Fatalf("%q differs by %d at %d,%d", what, difference, x, y)
			}
		}
	}
}

func writeGallery(t *testing.T, id string, sheets []*image.RGBA) {
	cell := sheets[0].Rect.Size().Add(image.Pt(10, 10))
	columns := max(2, 1500/cell.X)
	all := image.NewRGBA(image.Rect(0, 0, columns*cell.X, (len(sheets)+columns-1)/columns*cell.Y))
	draw.Draw(all, all.Rect, image.NewUniform(rgb(0x2b303a)), image.Point{}, draw.Src)
	for i, one := range sheets {
		draw.Draw(all, one.Rect.Add(image.Pt(i%columns*cell.X+5, i/columns*cell.Y+5)), one, image.Point{}, draw.Over)
	}
	if err := os.WriteFile(filepath.Join(*gallery, id+".png"), encodePNG(all), 0o644); err != nil {
		t.Fatal(err)
	}
}
