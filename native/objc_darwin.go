package native

import (
	"log/slog"
	"strings"

	"github.com/ebitengine/purego/objc"
)

// send sends a message that is named as in Apple's documentation. A test finds each such name
// in this package, counts its arguments and looks it up in the Objective-C runtime.
// CGFloat is passed as float64.
func send(receiver objc.ID, method string, args ...any) objc.ID {
	_, name, _ := strings.Cut(strings.TrimSuffix(method, "]"), " ")
	selector := objc.RegisterName(name)
	if receiver != 0 && !isYes(receiver.Send(objc.RegisterName("respondsToSelector:"), selector)) {
		slog.Error("this macOS lacks a method", "method", method) // sending it would end the process
		lacking.Store(&method)
		return 0
	}
	return receiver.Send(selector, args...)
}

// sendClass is send for a class method.
func sendClass(method string, args ...any) objc.ID {
	class, _, _ := strings.Cut(strings.TrimPrefix(method, "+["), " ")
	return send(objc.ID(objc.GetClass(class)), method, args...)
}

// size is an NSSize.
type size struct{ Width, Height float64 }

// isYes reads a BOOL, which fills only the low byte of its register.
func isYes(result objc.ID) bool { return uint8(result) != 0 }

func autorelease(object objc.ID) objc.ID { return send(object, "-[NSObject autorelease]") }

// nsString is never nil, which bytes that are not UTF-8 would make it.
func nsString(text string) objc.ID {
	return sendClass("+[NSString stringWithUTF8String:]", strings.ToValidUTF8(text, "\ufffd"))
}
