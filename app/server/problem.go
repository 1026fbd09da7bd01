package server

import (
	"encoding/json"
	"errors"
	"net/http"

	"foredeck/app/api"
	"foredeck/ptyhost"
)

func problemOf(err error) *api.Problem {
	if problem, ok := errors.AsType[*api.Problem](err); ok {
		return problem
	}
	status := http.StatusInternalServerError
	switch {
	case errors.Is(err, ptyhost.ErrNoPane):
		return &api.Problem{Status: http.StatusConflict, Detail: "the task's terminal is gone; end the task"}
	case errors.Is(err, ptyhost.ErrExited), errors.Is(err, ptyhost.ErrInput):
		status = http.StatusConflict
	}
	return &api.Problem{Status: status, Detail: err.Error()}
}

func refuse(w http.ResponseWriter, err error) {
	problem := problemOf(err)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(problem.Status)
	_ = json.NewEncoder(w).Encode(problem) // the caller may have hung up
}
