package threeway

import "testing"

func FuzzMerge(f *testing.F) {
	f.Add("a\nb\nc\nd\n", "a\nB\nc\nd\n", "a\nb\nc\nD")
	f.Add("", "x\n", "y")
	f.Add("\n\n@@ -1\n", "\\\n-\n", "\n\n")
	f.Fuzz(func(t *testing.T, base, ours, theirs string) {
		for _, sides := range [][2]string{{ours, base}, {base, ours}, {ours, ours}} {
			if merged, clashes := Merge(base, sides[0], sides[1]); merged != ours || clashes != nil {
				t.Errorf("merging %q gives %q and %v", sides, merged, clashes)
			}
		}
		merged, clashes := Merge(base, ours, theirs)
		mirrored, mirroredClashes := Merge(base, theirs, ours)
		if len(clashes) != len(mirroredClashes) || clashes == nil && merged != mirrored {
			t.Errorf("the order of the sides matters: %q, %q", merged, mirrored)
		}
		before, after := lines(base), lines(ours)
		for i, origin := range Origins(base, ours) {
			if origin > 0 && before[origin-1] != after[i] {
				t.Errorf("line %d does not come from line %d", i+1, origin)
			}
		}
	})
}
