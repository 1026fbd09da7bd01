package testkit

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
)

type object = map[string]any

// messageStream writes one response of the Messages API as server-sent events.
type messageStream struct {
	w      http.ResponseWriter
	blocks int
}

// beginMessage sends the response up to the end of its text.
func beginMessage(w http.ResponseWriter, model string, step Step) *messageStream {
	w.Header().Set("Content-Type", "text/event-stream")
	s := &messageStream{w: w}
	s.send("message_start", object{"message": object{
		"id": "msg_" + rand.Text(), "type": "message", "role": "assistant", "model": model, "content": []any{},
		"usage": object{"input_tokens": 12, "output_tokens": 1},
	}})
	if step.Text != "" {
		s.text(step.Text)
	}
	return s
}

func (s *messageStream) text(text string) {
	s.block(object{"type": "text", "text": ""}, object{"type": "text_delta", "text": text})
}

func (s *messageStream) finish(step Step, planFile []byte) {
	reason := "end_turn"
	for _, tool := range step.Tools {
		reason = "tool_use"
		input, _ := json.Marshal(tool.Input)
		input = bytes.ReplaceAll(input, []byte(PlanFile), planFile)
		s.block(object{"type": "tool_use", "id": "toolu_" + rand.Text(), "name": tool.Name, "input": object{}},
			object{"type": "input_json_delta", "partial_json": string(input)})
	}
	s.send("message_delta", object{"delta": object{"stop_reason": reason}, "usage": object{"output_tokens": 57}})
	s.send("message_stop", object{})
}

func (s *messageStream) block(start, delta object) {
	s.send("content_block_start", object{"index": s.blocks, "content_block": start})
	s.send("content_block_delta", object{"index": s.blocks, "delta": delta})
	s.send("content_block_stop", object{"index": s.blocks})
	s.blocks++
}

func (s *messageStream) send(kind string, event object) {
	event["type"] = kind
	data, _ := json.Marshal(event)
	fmt.Fprintf(s.w, "event: %s\ndata: %s\n\n", kind, data)
	_ = http.NewResponseController(s.w).Flush()
}

func writeFailure(w http.ResponseWriter, step Step) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(step.Fail)
	_ = json.NewEncoder(w).Encode(object{"type": "error", "error": object{"type": "api_error", "message": step.Text}})
}
