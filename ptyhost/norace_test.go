//go:build !race

package ptyhost_test

var hostFlags []string
