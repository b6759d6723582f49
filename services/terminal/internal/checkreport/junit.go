package checkreport

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"strings"
	"time"

	warrenv1 "warren/pkg/api/warren/v1"
	"warren/services/terminal/internal/screen"
)

type junitReport struct {
	XMLName xml.Name   `xml:"testsuites"`
	Suite   junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name      string      `xml:"name,attr"`
	Tests     int         `xml:"tests,attr"`
	Failures  int         `xml:"failures,attr"`
	Errors    int         `xml:"errors,attr"`
	Time      seconds     `xml:"time,attr"`
	Timestamp string      `xml:"timestamp,attr,omitempty"`
	Cases     []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Time    seconds       `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// seconds is never written with an exponent, which JUnit's readers refuse.
type seconds float64

func (s seconds) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%.3f", float64(s)), nil }

// JUnit returns a test case for each check on the candidate. trouble, unless it is nil, is what went wrong with the
// trial as a whole. That is a case of its own, so that a report never looks good for want of checks. The trial may be nil.
func JUnit(agent string, trial *warrenv1.Trial, trouble error) ([]byte, error) {
	suite := junitSuite{Name: screen.OneLine(agent)}
	if created := trial.GetCreatedAt(); created != nil {
		suite.Timestamp = created.AsTime().Format(time.RFC3339)
	}
	for _, c := range trial.GetChecks() {
		suite.add(caseOf(c))
	}
	if trouble != nil {
		suite.add(junitCase{Name: "warren check", Error: problemOf("trial", []string{trouble.Error()})})
	}
	encoded, err := xml.MarshalIndent(junitReport{Suite: suite}, "", "  ")
	return fmt.Appendf(nil, "%s%s\n", xml.Header, encoded), err
}

func (s *junitSuite) add(c junitCase) {
	c.Class = s.Name
	s.Cases, s.Tests, s.Time = append(s.Cases, c), s.Tests+1, s.Time+c.Time
	if c.Failure != nil {
		s.Failures++
	} else if c.Error != nil {
		s.Errors++
	}
}

func caseOf(c *warrenv1.TrialCheck) junitCase {
	made := junitCase{Name: screen.OneLine(c.GetName()), File: screen.OneLine(c.GetPath())}
	for _, attempt := range c.GetCandidate().GetAttempts() {
		made.Time += seconds(attempt.GetSeconds())
	}
	switch verdict := verdictOf(c); verdict {
	case passed:
	case failed:
		made.Failure, made.Output = problemOf(cmp.Or(c.GetChange(), failed), reasons(c)), screen.Clean(wrongAnswer(c))
	default:
		made.Error = problemOf(verdict, reasons(c))
	}
	return made
}

// problemOf spells out what a terminal would obey, since CI prints these. The encoder deals with whatever else XML can't hold.
func problemOf(kind string, reasons []string) *junitProblem {
	text := screen.Clean(cmp.Or(strings.Join(reasons, "\n"), kind))
	first, _, _ := strings.Cut(text, "\n")
	return &junitProblem{Type: kind, Message: first, Text: text}
}
