package native

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/ebitengine/purego"
	"github.com/ebitengine/purego/objc"
)

// Desktop calls AppKit. Wails owns the application, its delegate and the main thread,
// so every call is queued there, and only that thread touches the objects.
type Desktop struct {
	*common
	ctx context.Context
	// target receives AppKit's messages.
	target objc.ID
	jobs   chan func()

	statusItem objc.ID
	images     map[Mark]objc.ID
	items      map[*entry]objc.ID // those of the last opening
	keys       keyboard
	awake      objc.ID
	notifier   notifier

	copySession func() objc.ID
}

// The NSActivityOptions that are used.
const (
	userInitiated              = uint64(0x00ffffff)
	userInitiatedAllowingSleep = userInitiated &^ (1 << 20)
)

// Start joins the desktop, once in a process. Its context is the one that Wails gives to OnStartup.
func Start(ctx context.Context) (*Desktop, error) {
	d := &Desktop{common: newCommon(), ctx: ctx, jobs: make(chan func(), 1), images: map[Mark]objc.ID{}}
	graphics, err := framework("CoreGraphics")
	if err != nil {
		return nil, err
	}
	purego.RegisterLibFunc(&d.copySession, graphics, "CGSessionCopyCurrentDictionary")
	method := func(name string, do func(argument objc.ID)) objc.MethodDef {
		return objc.MethodDef{Cmd: objc.RegisterName(name), Fn: func(_ objc.ID, _ objc.SEL, argument objc.ID) { do(argument) }}
	}
	class, err := objc.RegisterClass("ForedeckTarget", objc.GetClass("NSObject"), nil, nil, []objc.MethodDef{
		method("runJob:", func(objc.ID) { (<-d.jobs)() }),
		method("choose:", func(item objc.ID) { d.choose(int32(send(item, "-[NSMenuItem tag]"))) }),
		method("menuNeedsUpdate:", d.openMenu),
		method("menuDidClose:", func(objc.ID) { d.menu.setOpen(false, time.Now()) }),
		method("willPowerOff:", func(objc.ID) { d.emit(LoggingOut{}) }),
	})
	if err != nil {
		return nil, err
	}
	d.target = send(objc.ID(class), "+[NSObject new]")
	d.onMain(func() {
		d.addStatusItem()
		// App Nap would slow a hidden app's timers, and with them the deck.
		beginActivity(userInitiatedAllowingSleep, "Watching for agents that need you")
		// Wails refuses the system's request to terminate, so the app must be leaving by then.
		center := send(sendClass("+[NSWorkspace sharedWorkspace]"), "-[NSWorkspace notificationCenter]")
		send(center, "-[NSNotificationCenter addObserver:selector:name:object:]",
			d.target, objc.RegisterName("willPowerOff:"), nsString("NSWorkspaceWillPowerOffNotification"), objc.ID(0))
		err = d.keys.listen(d.emit)
	})
	d.startNotifier()
	return d, err
}

func framework(name string) (uintptr, error) {
	return purego.Dlopen("/System/Library/Frameworks/"+name+".framework/"+name, purego.RTLD_LAZY|purego.RTLD_GLOBAL)
}

// onMain runs a job on the main thread and waits for it. That works while a menu is open too,
// since the message is queued in the run loop's common modes.
func (d *Desktop) onMain(job func()) {
	done := make(chan struct{})
	d.jobs <- func() {
		defer close(done)
		pooled(job)
	}
	pooled(func() {
		send(d.target, "-[NSObject performSelectorOnMainThread:withObject:waitUntilDone:]", objc.RegisterName("runJob:"), objc.ID(0), false)
	})
	<-done
}

// pooled releases what a job autoreleases. A pool belongs to its thread.
func pooled(job func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer send(sendClass("+[NSAutoreleasePool new]"), "-[NSAutoreleasePool drain]")
	job()
}

// Close takes the icon away. The rest ends with the process.
func (d *Desktop) Close() {
	d.onMain(func() {
		send(sendClass("+[NSStatusBar systemStatusBar]"), "-[NSStatusBar removeStatusItem:]", d.statusItem)
	})
}

func application() objc.ID { return sendClass("+[NSApplication sharedApplication]") }

// Active reports whether the window has the keyboard. An app can be active with its window minimised.
func (d *Desktop) Active() (active bool) {
	d.onMain(func() {
		active = isYes(send(application(), "-[NSApplication isActive]")) && send(application(), "-[NSApplication keyWindow]") != 0
	})
	return active
}

// Locked reports whether the screen is locked, or another user has it.
func (d *Desktop) Locked() (locked bool) {
	pooled(func() {
		session := autorelease(d.copySession())
		flag := func(key string) bool {
			return isYes(send(send(session, "-[NSDictionary objectForKey:]", nsString(key)), "-[NSNumber boolValue]"))
		}
		locked = flag("CGSSessionScreenIsLocked") || !flag("kCGSSessionOnConsoleKey")
	})
	return locked
}

func beginActivity(options uint64, reason string) (token objc.ID) {
	token = send(sendClass("+[NSProcessInfo processInfo]"), "-[NSProcessInfo beginActivityWithOptions:reason:]", options, nsString(reason))
	return send(token, "-[NSObject retain]")
}

// StayAwake keeps an idle machine from sleeping. Closing the lid still does.
func (d *Desktop) StayAwake(on bool) error {
	d.onMain(func() {
		if d.awake != 0 {
			send(sendClass("+[NSProcessInfo processInfo]"), "-[NSProcessInfo endActivity:]", autorelease(d.awake))
			d.awake = 0
		}
		if on {
			d.awake = beginActivity(userInitiated, awakeReason)
		}
	})
	return nil
}

func loginEntry(name string, command []string) (path, text string, err error) {
	user, err := os.UserHomeDir()
	label := BundleID + "." + name
	return filepath.Join(user, "Library", "LaunchAgents", label+".plist"), launchAgent(label, command), err
}
