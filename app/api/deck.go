package api

import (
	"context"
	"errors"
	"net/url"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// The settings that decks follow.
const (
	DeckBrightness = "deck.brightness"
	DeckDimAfter   = "deck.dim_after_minutes"
)

// DeckModel is the shape of one kind of Stream Deck. The keys form a grid. Under them lies
// the strip, if there is one, with a touch key at either end or the dials below it.
type DeckModel struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Columns     int    `json:"columns"`
	Rows        int    `json:"rows"`
	KeySize     int    `json:"key_size" doc:"The side of a key's picture, in pixels. 0 for the pedal, which shows nothing."`
	StripWidth  int    `json:"strip_width" doc:"In pixels; 0 when there is no strip."`
	StripHeight int    `json:"strip_height"`
	Dials       int    `json:"dials" doc:"A model with dials also has a strip that can be tapped."`
	TouchKeys   int    `json:"touch_keys" doc:"0 or 2. They are numbered after the grid, and their pictures are one plain colour."`
}

// DeckFrame is what the backend sends on /api/deck/virtual?model=ID. The first holds every
// picture, and each later one those that have changed. The page draws them all, then sends
// a DeckInput of the type drawn. Until then no other frame comes, and a key whose meaning
// the frame changes does nothing. A page that loses the stream should blank its keys.
type DeckFrame struct {
	Model  DeckModel     `json:"model"`
	Keys   []DeckPicture `json:"keys"`
	Strip  *DeckPicture  `json:"strip,omitempty"`
	Dimmed bool          `json:"dimmed" doc:"Draw the deck darker. The next input only wakes it."`
}

// DeckPicture is what a key or the strip shows. It has twice the model's pixels each way.
type DeckPicture struct {
	Index int    `json:"index" doc:"Keys count from 0, left to right and top to bottom."`
	PNG   []byte `json:"png" doc:"Base64."`
	Label string `json:"label" doc:"The picture's words, for a screen reader. Empty for a blank key."`
}

// DeckInput is what a page sends on /api/deck/virtual. The backend times long presses, so
// every down needs its up, also when the pointer or the focus leaves the key.
type DeckInput struct {
	Type  string `json:"type" enum:"drawn,down,up,turn,push,tap" doc:"drawn: the last frame is on the screen. down, up: a key. turn, push: a dial. tap: the strip."`
	Index int    `json:"index,omitempty" doc:"Which key or dial."`
	Steps int    `json:"steps,omitempty" doc:"With turn: clockwise is above 0."`
}

// DeckModels lists the models that Foredeck can drive or imitate.
func (c *Client) DeckModels(ctx context.Context) ([]DeckModel, error) {
	return call[[]DeckModel](ctx, c, "GET", "/deck/models", nil)
}

// VirtualDeck is an open stream of a virtual deck.
type VirtualDeck struct{ conn *websocket.Conn }

// VirtualDeck opens a deck of this model that has no hardware.
func (c *Client) VirtualDeck(ctx context.Context, model string) (*VirtualDeck, error) {
	conn, err := c.dial(ctx, "/deck/virtual?model="+url.QueryEscape(model))
	return &VirtualDeck{conn}, err
}

// Next waits for a frame.
func (d *VirtualDeck) Next(ctx context.Context) (frame DeckFrame, err error) {
	if err := wsjson.Read(ctx, d.conn, &frame); err != nil {
		return frame, errors.Join(unreachable(ctx), err)
	}
	return frame, nil
}

func (d *VirtualDeck) Send(ctx context.Context, input DeckInput) error {
	return wsjson.Write(ctx, d.conn, input)
}

func (d *VirtualDeck) Close() error { return d.conn.CloseNow() }
