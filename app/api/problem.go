package api

import (
	"fmt"
	"net/http"
)

// Problem is the body of every refusal.
type Problem struct {
	Status int    `json:"status"`
	Detail string `json:"detail" doc:"The cause and the next step."`
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus gives the HTTP status.
func (p *Problem) GetStatus() int { return p.Status }

// Invalid refuses a request that can never work as it is written.
func Invalid(format string, args ...any) error {
	return &Problem{http.StatusUnprocessableEntity, fmt.Sprintf(format, args...)}
}

// NotFound refuses a request for something that does not exist.
func NotFound(format string, args ...any) error {
	return &Problem{http.StatusNotFound, fmt.Sprintf(format, args...)}
}

// Conflict refuses a request that does not fit the present state.
func Conflict(format string, args ...any) error {
	return &Problem{http.StatusConflict, fmt.Sprintf(format, args...)}
}
