package main

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"
)

// decodePath stands in for kong's type "path", whose ~ is the home in the list of users, and not HOME as in a shell.
func decodePath(ctx *kong.DecodeContext, target reflect.Value) error {
	var path string
	if err := ctx.Scan.PopValueInto("path", &path); err != nil {
		return err
	}
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		path = filepath.Join(home, path[1:])
	}
	value := reflect.ValueOf(kong.ExpandPath(path))
	if target.Kind() == reflect.Slice {
		value = reflect.Append(target, value)
	}
	target.Set(value)
	return nil
}
