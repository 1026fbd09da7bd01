package daemon

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"foredeck/ptyhost/wire"
)

// connect returns a link and the descriptor of its far end.
func connect(t testing.TB, h *host) (*link, int) {
	fds, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err != nil {
		t.Fatal(err)
	}
	l := h.newLink(fds[0])
	t.Cleanup(func() {
		l.port.close()
		unix.Close(fds[1])
	})
	return l, fds[1]
}

func TestAFullJournalDropsOnlyWhatItMayAndSaysSo(t *testing.T) {
	limits := journalLimits{memory: 2000, total: 40_000, entries: 300, held: 2000}
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		home := folder(t.TempDir())
		if seed%4 == 3 {
			home = os.DevNull // a disk that takes nothing
		}
		j := newJournal(home, limits, journalState{})
		added := map[uint64]wire.Entry{}
		vital := map[string]uint64{}
		add := func(pane string, kind wire.Kind, data string) uint64 {
			j.record(pane, kind, []byte(data))
			added[j.Newest] = wire.Entry{Pane: pane, Kind: kind, Data: []byte(data)}
			return j.Newest
		}
		for i := range 3000 {
			pane := fmt.Sprint(random.IntN(4))
			switch n := random.IntN(1000); {
			case n < 3:
				vital[fmt.Sprint("exit", i)] = add(pane, wire.Exit, "")
			case n < 6:
				l, _ := connect(t, &host{})
				payload := strings.Repeat("h", 300)
				if seq := j.hold(l, pane, []byte(payload)); seq != 0 {
					vital[fmt.Sprint("hold", i)], added[seq] = seq, wire.Entry{Pane: pane, Kind: wire.HeldHook, Data: []byte(payload)}
				}
			case n < 12:
				vital["status"+pane] = add(pane, wire.Status, fmt.Sprint("state=", i))
			case n < 50:
				add(pane, wire.Status, fmt.Sprint("state=working:id=", i))
			default:
				add(pane, wire.Hook, strings.Repeat(fmt.Sprint(i), random.IntN(1+int(seed)*10)))
			}
			if j.InMemory+j.SpillSize > limits.total || len(j.Records) > limits.entries {
				t.Fatalf("seed %d: past the cap", seed)
			}
		}

		lostAt := map[string]uint64{}
		for _, r := range j.Records {
			got := j.fetch(r)
			if want := added[got.Seq]; got.Kind == wire.Lost {
				lostAt[got.Pane] = got.Seq
			} else if got.Kind != want.Kind || got.Pane != want.Pane || string(got.Data) != string(want.Data) {
				t.Fatalf("seed %d: entry %d changed", seed, got.Seq)
			} else {
				delete(added, got.Seq)
			}
		}
		for seq, dropped := range added {
			if slices.Contains(slices.Collect(maps.Values(vital)), seq) || lostAt[dropped.Pane] < seq {
				t.Fatalf("seed %d: the %s at %d is vital, or no Lost follows it", seed, dropped.Kind, seq)
			}
		}

		j.EverSent = j.Newest
		j.acknowledge(j.Newest)
		if len(j.Records) != 0 || j.InMemory != 0 || j.SpillSize != 0 {
			t.Fatalf("seed %d: an acknowledged journal keeps %+v", seed, j.journalState)
		}
	}
}
