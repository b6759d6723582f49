package permission

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"warren/pkg/growthtest"
)

func BenchmarkGrowth(b *testing.B) {
	for name, command := range map[string]string{"plain commands": "cat notes/%d.md;", "computed commands": "lint $file%d;", "redirections": "echo > %d.txt;"} {
		growthtest.Tenfold(b, name, 100, func(size int) func() {
			p, call := policy(Default, allow("execute", "git log:*"), deny("execute", "rm -rf:*")), shell("make;"+growthtest.Numbered(command, size))
			return func() { require.Equal(b, Ask, p.Judge(call).Behavior) }
		})
	}
	growthtest.Tenfold(b, "rules", 50, func(size int) func() {
		p, call := policy(Default), shell("git log | head -5 > out/a.txt")
		for i := range size {
			p.Rules = append(p.Rules, allow("execute", fmt.Sprint("tool", i, " run:*")), deny("@write", fmt.Sprint("locked", i, "/**")))
		}
		return func() { require.Equal(b, Ask, p.Judge(call).Behavior) }
	})
	growthtest.Tenfold(b, "masking", 100, func(size int) func() {
		text := growthtest.Numbered("curl https://a.example/?a=%d&token=abc1234567 ", size)
		return func() { require.NotContains(b, Redact(text), "abc1234567") }
	})
}
