package main

import (
	"fmt"
	"runtime"

	"warren/pkg/version"
)

type versionCommand struct{}

func (versionCommand) Run() error {
	_, err := fmt.Printf("warren %s %s/%s %s\n", version.String(), runtime.GOOS, runtime.GOARCH, runtime.Version())
	return err
}
