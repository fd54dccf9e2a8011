package content

import (
	"fmt"
	"hash/crc32"
	"strconv"
)

// A session remembers how far it has shown a text, so that a part is not written
// over the whole. It goes by the stored bytes, and so by no action or name.

// Memory is the part of action.Env that lasts from call to call.
type Memory interface {
	Remember(key, value string)
	Recall(key string) string
}

// Extent is how much of a text a session has shown.
type Extent int

// The extents.
const (
	NotShown Extent = iota
	PartlyShown
	WhollyShown
)

// toTheEnd is remembered in place of the number of lines shown from the top.
const toTheEnd = "all"

func shownKey(checksum uint32) string { return fmt.Sprintf("lines shown %08x", checksum) }

// ExtentOf tells how much of these stored bytes a Query has shown.
func ExtentOf(memory Memory, stored string) Extent {
	switch memory.Recall(shownKey(crc32.ChecksumIEEE([]byte(stored)))) {
	case "":
		return NotShown
	case toTheEnd:
		return WhollyShown
	}
	return PartlyShown
}

// rememberWindow extends the lines shown from the top by a window that joins them.
func rememberWindow(memory Memory, checksum uint32, shown window) {
	before := memory.Recall(shownKey(checksum))
	if before == toTheEnd {
		return
	}
	upTo, _ := strconv.Atoi(before)
	if shown.StartLine <= upTo+1 {
		upTo = max(upTo, shown.EndLine)
	}
	if upTo == shown.TotalLines {
		memory.Remember(shownKey(checksum), toTheEnd)
	} else {
		memory.Remember(shownKey(checksum), strconv.Itoa(upTo))
	}
}
