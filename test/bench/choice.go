package main

import (
	"flag"
	"fmt"
	"slices"
	"strings"
)

// choiceFlag defines a flag that narrows a list to the items that it names.
func choiceFlag[T any](name string, list *[]T, key func(T) string) {
	all := *list
	flag.Func(name, "only these, separated by commas: "+strings.Join(keysOf(all, key), ", "), func(value string) (err error) {
		*list, err = choose(all, key, value)
		return err
	})
}

// choose keeps the order of all.
func choose[T any](all []T, key func(T) string, value string) ([]T, error) {
	known, wanted := keysOf(all, key), strings.Split(value, ",")
	for _, name := range wanted {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("%q is not one of %s", name, strings.Join(known, ", "))
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !slices.Contains(wanted, key(item)) }), nil
}

func keysOf[T any](items []T, key func(T) string) (keys []string) {
	for _, item := range items {
		keys = append(keys, key(item))
	}
	return keys
}
