// Package e2e tests the built binaries as a user would, with real agents on a scripted model.
package e2e
