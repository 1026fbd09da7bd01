package native

import (
	"fmt"
	"time"

	"github.com/ebitengine/purego"

	"foredeck/native/chord"
)

// keyboard holds Carbon's hot keys, which need no permission. Only the main thread uses it.
type keyboard struct {
	target uintptr
	held   []uintptr
	// An EventHotKeyID is two 32-bit words, a signature and then a number, and travels as one uint64.
	register   func(code, modifiers uint32, id uint64, target uintptr, options uint32, ref *uintptr) int32
	unregister func(ref uintptr) int32
}

// Four-character codes and other constants of CarbonEvents.h.
const (
	keyboardClass = 0x6b657962 // keyb
	directObject  = 0x2d2d2d2d // ----
	hotKeyIDType  = 0x686b6964 // hkid
	signature     = 0x4644434b // FDCK
	hotKeyPressed = 5
	exclusive     = 1
	hotKeyExists  = -9878
	notHandled    = -9874
)

func (k *keyboard) listen(emit func(Event)) error {
	carbon, err := framework("Carbon")
	if err != nil {
		return err
	}
	var (
		target    func() uintptr
		install   func(target, handler uintptr, count uint, kinds *[2]uint32, data, ref uintptr) int32
		parameter func(event uintptr, name, kind uint32, actualKind uintptr, size uint, actualSize uintptr, data *uint64) int32
		timeOf    func(event uintptr) (seconds float64)
		now       func() (seconds float64)
	)
	purego.RegisterLibFunc(&target, carbon, "GetApplicationEventTarget")
	purego.RegisterLibFunc(&install, carbon, "InstallEventHandler")
	purego.RegisterLibFunc(&parameter, carbon, "GetEventParameter")
	purego.RegisterLibFunc(&timeOf, carbon, "GetEventTime")
	purego.RegisterLibFunc(&now, carbon, "GetCurrentEventTime")
	purego.RegisterLibFunc(&k.register, carbon, "RegisterEventHotKey")
	purego.RegisterLibFunc(&k.unregister, carbon, "UnregisterEventHotKey")
	k.target = target()
	handler := purego.NewCallback(func(_, event, _ uintptr) int32 {
		var id uint64
		if parameter(event, directObject, hotKeyIDType, 0, 8, 0, &id) != 0 || uint32(id) != signature {
			return notHandled
		}
		// A press waits for as long as a menu is open, and another ask may be on show by then.
		waited := time.Duration(max(0, now()-timeOf(event)) * float64(time.Second))
		emit(Pressed{int(id >> 32), time.Now().Add(-waited)})
		return 0
	})
	if status := install(k.target, handler, 1, &[2]uint32{keyboardClass, hotKeyPressed}, 0, 0); status != 0 {
		return fmt.Errorf("listen for shortcuts: OSStatus %d", status)
	}
	return nil
}

// Bind replaces the global shortcuts, and returns for each chord why it could not be had, or nil.
func (d *Desktop) Bind(chords []chord.Chord) []error {
	errs := make([]error, len(chords))
	d.onMain(func() {
		for _, ref := range d.keys.held {
			d.keys.unregister(ref)
		}
		d.keys.held = nil
		for i, c := range chords {
			if c != (chord.Chord{}) {
				errs[i] = d.keys.take(c, i)
			}
		}
	})
	return errs
}

func (k *keyboard) take(c chord.Chord, index int) error {
	var ref uintptr
	switch status := k.register(c.MacCode, c.Mask(0x1000, 0x800, 0x200, 0x100), uint64(index)<<32|signature, k.target, exclusive, &ref); status {
	case 0:
		k.held = append(k.held, ref)
		return nil
	case hotKeyExists:
		return ErrTaken
	default:
		return fmt.Errorf("macOS refuses this shortcut (OSStatus %d)", status)
	}
}
