package scan

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// number keeps a whole number exact, which an ID above 2^53 needs.
type number struct {
	float   float64
	whole   int64
	isWhole bool
}

func parseNumber(text string) (number, bool) {
	if text == "" || strings.Trim(text, "0123456789.+-eE") != "" {
		return number{}, false
	}
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return number{float64(whole), whole, true}, true
	}
	float, err := strconv.ParseFloat(text, 64)
	return number{float: float}, err == nil
}

// asNumber takes digits in a string too, as GraphQL gives an iid.
func asNumber(value gjson.Result) (number, bool) { return parseNumber(textOf(value)) }

func (n number) compare(other number) int {
	if n.isWhole && other.isWhole {
		return cmp.Compare(n.whole, other.whole)
	}
	return cmp.Compare(n.float, other.float)
}

// figure writes a result with at most two decimals.
func figure(value float64) string {
	if math.IsInf(value*100, 0) || math.IsNaN(value) {
		return "null"
	}
	return strconv.FormatFloat(math.Round(value*100)/100, 'f', -1, 64)
}

// sortKey orders numbers and dates before texts.
type sortKey struct {
	present, numeric bool
	number           number
	text             string
}

// longestSortText bounds what is kept of a text to sort by.
const longestSortText = 200

func keyOf(value gjson.Result) sortKey {
	if n, ok := asNumber(value); ok {
		return sortKey{present: true, numeric: true, number: n}
	}
	if t, ok := asTime(value); ok {
		return sortKey{present: true, numeric: true, number: number{float64(t.UnixMicro()), t.UnixMicro(), true}}
	}
	text := textOf(value)
	return sortKey{present: true, text: strings.Clone(strings.ToLower(text[:min(len(text), longestSortText)]))}
}

// compareKeys puts an absent value last in either direction.
func compareKeys(a, b sortKey, descending bool) int {
	if a.present != b.present {
		return first(a.present)
	}
	result := cmp.Or(a.number.compare(b.number), strings.Compare(a.text, b.text))
	if a.numeric != b.numeric {
		result = first(a.numeric)
	}
	if descending {
		return -result
	}
	return result
}

func first(isFirst bool) int {
	if isFirst {
		return -1
	}
	return 1
}
