package permission

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNothingLetsAnAgentChangeItsChecks(t *testing.T) {
	p := policy(Bypass, allow(ClassWrite, "checks/**"))
	for _, call := range []Call{write("checks/a.yaml"), edit("CHECKS/files/a.csv"), shell("echo >> /workspace/checks/a.yaml")} {
		assert.Equal(t, "deny checks", outcome(p.Judge(call)), call)
		assert.Equal(t, "deny checks", outcome(p.Approved(call).JudgeWriteBack("checks/a.yaml", false)))
	}
	for _, call := range []Call{read("checks/a.yaml"), write("notes/checks/a.yaml"), write("checks.md")} {
		assert.Equal(t, Allow, p.Judge(call).Behavior, call)
	}
}

func TestOnlyAnEditorsAgentReadsItsChecks(t *testing.T) {
	p := policy(Bypass)
	p.Editor = false
	assert.Equal(t, "deny checks", outcome(p.Judge(read("Checks/a.yaml"))))
	assert.True(t, p.Hides("checks/files/a.csv"))
	assert.False(t, p.Hides("notes/checks/a.yaml"))
}

func TestNobodyIsAskedInAnAttempt(t *testing.T) {
	recorded := fetch("https://example.com", "/")
	recorded.Recorded = true
	for _, c := range []struct {
		Policy
		call Call
		want string
	}{
		{policy(Default), shell("ls"), "allow attempt"},
		{policy(Default, from(Agent, ask(writeFile, ""))), write("a"), "allow attempt"},
		{policy(Default, from(Organisation, ask(webFetch, ""))), recorded, "allow attempt"},
		{policy(Bypass, from(Organisation, ask(writeFile, ""))), write(".env"), "deny rule"},
		{policy(Bypass, from(Agent, deny(webFetch, ""))), recorded, "deny rule"},
		{policy(Bypass, from(Agent, deny(execute, "rm:*"))), shell("$x a"), "deny may_match_rule"},
		{policy(DontAsk), write("a"), "deny dont_ask"},
	} {
		c.Attempt = true
		assert.Equal(t, c.want, outcome(c.Judge(c.call)), c.call)
	}
}
