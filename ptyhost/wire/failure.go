package wire

import "errors"

// The conditions that keep their identity across the socket; package ptyhost
// documents them.
var (
	ErrExists    = errors.New("the pane exists already")
	ErrNoPane    = errors.New("no such pane")
	ErrNotHeld   = errors.New("the hook is no longer waiting")
	ErrExited    = errors.New("the pane's program has exited")
	ErrInput     = errors.New("input refused")
	ErrDetached  = errors.New("detached")
	ErrReplaced  = errors.New("another reader took over the journal")
	ErrForbidden = errors.New("an agent's processes may not control the pane host")
	ErrProtocol  = errors.New("the pane host speaks another protocol and needs an upgrade")
)

var conditions = map[string]error{
	"exists":    ErrExists,
	"no-pane":   ErrNoPane,
	"not-held":  ErrNotHeld,
	"exited":    ErrExited,
	"input":     ErrInput,
	"detached":  ErrDetached,
	"replaced":  ErrReplaced,
	"forbidden": ErrForbidden,
	"protocol":  ErrProtocol,
}

// Failure is an error in transit.
type Failure struct {
	Condition string
	Message   string
}

// Fail prepares err for sending. It returns nil for nil.
func Fail(err error) *Failure {
	if err == nil {
		return nil
	}
	failure := &Failure{Message: err.Error()}
	for name, condition := range conditions {
		if errors.Is(err, condition) {
			failure.Condition = name
		}
	}
	return failure
}

func (f *Failure) Error() string { return f.Message }

func (f *Failure) Unwrap() error { return conditions[f.Condition] }
