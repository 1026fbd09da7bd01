//go:build race

package ptyhost_test

// A race in the host shows in its log, which every rig checks.
var hostFlags = []string{"-race"}
