package search_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warren/pkg/search"
)

// indexOf takes pairs of a path and its text.
func indexOf(files ...string) *search.Index {
	index := search.New()
	for i := 0; i < len(files); i += 2 {
		index.Add(files[i], "1", search.Parse(files[i+1]))
	}
	return index
}

func parse(t *testing.T, text string) search.Query {
	t.Helper()
	query, err := search.ParseQuery(text)
	require.NoError(t, err)
	return query
}

func places(matches []search.Match) (all []string) {
	for _, match := range matches {
		all = append(all, fmt.Sprintf("%s#%d", match.Path, match.Line))
	}
	return all
}

func find(t *testing.T, query string, indexes ...*search.Index) []string {
	t.Helper()
	return places(search.Rank(parse(t, query), 10, nil, indexes...))
}

func TestWordsAreFoundAsPeopleWriteThem(t *testing.T) {
	for line, queries := range map[string][]string{
		"She was running the meetings":        {"run", "MEETING", "Where did she run?", "she"},
		"The children went and bought it":     {"child", "going", "buy"},
		"Ada’s café, Straße 7":                {"ada", "Ada's", "CAFE", "cafe\u0301", "strasse", "7"},
		"user_id,4417,250,ops@example.com":    {"user", "4417", "250", "example.com", "user_id"},
		"Ｗａｒｒｅｎ２０":                            {"warren20"},
		"Встреча в Москве":                    {"москве"},
		"周五下午在杭州开预算会议":                        {"预算", "杭州", "会", "杭州的预算是多少？"},
		"我的猫叫咪咪，用Python写的":                    {"猫", "那只猫呢", "python"},
		"金曜日に東京でプロジェクトミーティングがあります":            {"東京", "ミーティング", "ﾌﾟﾛｼﾞｪｸﾄ", "東京の予定は？"},
		"금요일에 서울에서 API를 위한 예산회의가 있습니다":        {"서울", "예산", "예산은", "api"},
		"ประชุมงบประมาณวันศุกร์":              {"งบประมาณ"},
		strings.Repeat("0123456789abcdef", 9): {strings.Repeat("0123456789abcdef", 9)},
	} {
		index := indexOf("a.md", "unrelated\r\n\r\n"+line+"\r\n")
		for _, query := range queries {
			assert.Equal(t, []string{"a.md#3"}, find(t, query, index), "%s in %s", query, line)
		}
	}
}

func TestAWordIsFoundAnywhereInALineWithNoBreak(t *testing.T) {
	for before := 660; before < 675; before++ { // Around the first place where the line is cut.
		index := indexOf("a.md", strings.Repeat("的", before)+"预算"+strings.Repeat("的", 2000))
		assert.Equal(t, []string{"a.md#1"}, find(t, "预算", index), "after %d characters", before)
	}
}

func TestWhatDoesNotMatch(t *testing.T) {
	index := indexOf("a.md", "先预订，再计算\nwhat is it\n预，算")
	for _, query := range []string{"预算", "what is the budget", "?!"} {
		assert.Empty(t, find(t, query, index), query)
	}
	assert.Equal(t, []string{"a.md#2"}, find(t, "IT budget", index))
	assert.Empty(t, find(t, "budget"))
}

func TestBadQueries(t *testing.T) {
	for query, why := range map[string]string{" ": "required", "a\xff": "UTF-8", strings.Repeat("预", 501): "limit is 500"} {
		_, err := search.ParseQuery(query)
		require.ErrorContains(t, err, why)
	}
}

// In each case the line that should win comes last, which is where a tie would leave it.
func TestWhatLiftsALine(t *testing.T) {
	filler := strings.Repeat("other words\n", 3)
	for name, test := range map[string]struct {
		files       []string
		wins, loses string
	}{
		"a rare word":    {[]string{"a", strings.Repeat("red one\n"+filler, 3) + "locker one"}, "a#13", "a#1"},
		"a short line":   {[]string{"a", "locker one two three\n" + filler + "locker"}, "a#5", "a#1"},
		"a neighbour":    {[]string{"a", "locker one\n" + filler + "red one\n\n---\n\nlocker one"}, "a#9", "a#1"},
		"a question":     {[]string{"a", "red one.\nlocker one\n" + filler + "red one?\nlocker one"}, "a#7", "a#2"},
		"the whole file": {[]string{"a", "locker one\n" + filler + "blue one", "b", "locker one\n" + filler + "red one"}, "b#1", "a#1"},
	} {
		assert.Regexp(t, test.wins+` (.* )?`+test.loses+` `, strings.Join(find(t, "red locker", indexOf(test.files...)), " ")+" ", name)
	}
}

func TestHiddenAndCoveredFilesTakeNoPlace(t *testing.T) {
	front, back := indexOf("covered", "", "hidden", "locker"), indexOf("covered", "locker", "shown", "a locker among other words")
	matches := search.Rank(parse(t, "locker"), 1, func(path string) bool { return path == "hidden" }, front, back)
	require.Equal(t, []string{"shown#1"}, places(matches))
	require.Equal(t, 1, matches[0].Index)
}

func TestRankingDependsOnlyOnThePresentFiles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	zipf := rand.NewZipf(random, 1.1, 2, 300)
	words := func(count int) (text string) {
		for range count {
			text += fmt.Sprint("w", zipf.Uint64(), []string{" ", " ", " ", " ", "\n", "?\n"}[random.IntN(6)])
		}
		return text
	}
	index, files := search.New(), map[string]string{}
	for step := range 600 {
		if path := fmt.Sprint(random.IntN(40)); random.IntN(4) == 0 {
			index.Remove(path)
			delete(files, path)
		} else {
			files[path] = words(random.IntN(200))
			index.Add(path, "1", search.Parse(files[path]))
		}
		if step%70 == 0 {
			saved, err := index.Save()
			require.NoError(t, err)
			index, err = search.Load(saved)
			require.NoError(t, err)
		}
		if step%10 != 0 {
			continue
		}
		halves := []*search.Index{search.New(), search.New()}
		for path, text := range files {
			halves[len(text)%2].Add(path, "1", search.Parse(text))
		}
		// With room for every line, no file is passed over.
		query := words(1 + random.IntN(4))
		all := places(search.Rank(parse(t, query), 10_000, nil, halves...))
		require.Equal(t, all[:min(len(all), 10)], find(t, query, index), query)
		require.LessOrEqual(t, index.Size(), 2*(halves[0].Size()+halves[1].Size()))
	}
}

func TestSavedForm(t *testing.T) {
	index := indexOf("kept", strings.Repeat("locker\n", 500), "gone", "zebra")
	index.Remove("gone")
	saved, err := index.Save()
	require.NoError(t, err)
	require.Contains(t, string(saved), "locker")
	require.NotRegexp(t, "zebra|gone", string(saved))

	for at := 0; at < len(saved); at += 7 {
		_, err := search.Load(saved[:at])
		require.Error(t, err)
		saved[at]++
		_, err = search.Load(saved)
		require.Error(t, err)
		saved[at]--
	}

	saved, err = search.New().Save()
	require.NoError(t, err)
	index, err = search.Load(saved)
	require.NoError(t, err)
	index.Add("new", "1", search.Parse("zebra"))
	require.Equal(t, []string{"new#1"}, find(t, "zebra", index))
}

func TestLimitsKeepTextOutAndSaySo(t *testing.T) {
	numbers := func(from, count int) search.Document {
		var text strings.Builder
		for i := range count {
			fmt.Fprint(&text, from+i, " ")
		}
		return search.Parse(text.String())
	}
	require.Contains(t, numbers(0, 500_001).Problem, "first 500000 different words")

	index := search.New()
	index.Add("a", "1", numbers(0, 450_000))
	index.Add("b", "1", numbers(1e6, 450_000))
	require.False(t, index.Partial())
	index.Add("c", "1", numbers(2e6, 450_000))
	require.True(t, index.Partial())
	require.LessOrEqual(t, index.Size(), search.MaxSize)
	require.Equal(t, []string{"b#1"}, find(t, "1000001 2000001", index))
	index.Remove("c")
	require.False(t, index.Partial())
}

func TestExcerptOfALongLineHasTheMatch(t *testing.T) {
	padding := strings.Repeat("无关的话。", 400)
	excerpt := parse(t, "杭州 budgets").Excerpt("budget " + padding + "杭州 budget" + padding)
	require.Regexp(t, "^….*杭州 budget.*…$", excerpt)
	require.LessOrEqual(t, len(excerpt), search.MaxExcerpt+2*len("…"))
}

func FuzzAnyText(f *testing.F) {
	for _, seed := range []string{"it's \xff\x00é\u0301 İ’ ﷺ", "预算ー한글ed\r\n?", strings.Repeat("éies", 200)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		index := indexOf("a", text)
		query, err := search.ParseQuery(text)
		require.True(t, utf8.ValidString(query.Excerpt(text)))
		if err == nil && len(search.Rank(query, 1, nil, indexOf("a", text+"\n"))) > 0 {
			require.LessOrEqual(t, search.Rank(query, 1, nil, index)[0].Line, strings.Count(text, "\n")+1)
		}
	})
}
