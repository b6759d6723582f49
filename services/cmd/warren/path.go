package main

import (
	"errors"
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
	// It is usually a variable that is not set, and would be taken for the working folder.
	if path == "" {
		return errors.New("is empty; name a folder")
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
