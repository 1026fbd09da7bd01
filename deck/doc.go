// Package deck shows tasks and asks on a Stream Deck, and turns presses into answers.
//
// A layout is a pure function from the watch stream's state to a frame, in which each key has
// a face and a meaning. A panel holds the rules of pressing. Drive runs panels on hardware,
// Virtual runs one for a web page, and Render draws one frame.
package deck
