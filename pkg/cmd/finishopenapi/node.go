package main

import (
	"iter"
	"log"
	"slices"

	"go.yaml.in/yaml/v3"
)

// node is YAML that keeps its order. The zero node is what is missing, and has no keys.
type node struct{ *yaml.Node }

func parse(text string) node {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		log.Fatal(err)
	}
	return node{document.Content[0]}
}

func (n node) is(value string) bool { return n.Node != nil && n.Value == value }

func (n node) all() iter.Seq2[string, node] {
	return func(yield func(string, node) bool) {
		for i := 0; n.Node != nil && i < len(n.Content); i += 2 {
			if !yield(n.Content[i].Value, node{n.Content[i+1]}) {
				return
			}
		}
	}
}

func (n node) get(key string) node {
	for name, value := range n.all() {
		if name == key {
			return value
		}
	}
	return node{}
}

func (n node) set(key string, value node) {
	if old := n.get(key); old.Node != nil {
		*old.Node = *value.Node
		return
	}
	n.Content = append(n.Content, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: key}, value.Node)
}

func (n node) remove(key string) node {
	old := n.get(key)
	if i := slices.Index(n.Content, old.Node); i > 0 {
		n.Content = slices.Delete(n.Content, i-1, i+1)
	}
	return old
}

// merge adds to mappings and to sequences. It replaces anything else, and whatever is tagged !replace.
func (n node) merge(other node) {
	for key, value := range other.all() {
		switch old := n.get(key); {
		case value.Tag == "!replace":
			value.Tag, value.Style = "", value.Style&^yaml.TaggedStyle
			n.set(key, value)
		case old.Node == nil, value.Kind == yaml.ScalarNode:
			n.set(key, value)
		case value.Kind == yaml.SequenceNode:
			old.Content = append(old.Content, value.Content...)
		default:
			old.merge(value)
		}
	}
}
