package table

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/wander/wander/internal/long"
)

const shops = "shop,y\nA,70\nB,80\nC,99\n"

func lastColumn(text string) string {
	data, err := read(text)
	if err != nil {
		return err.Error()
	}
	return show(data[len(data)-1:])
}

func TestCertainSummariesAreSkipped(t *testing.T) {
	for _, text := range []string{
		shops + "All,249", shops + "Total sales,249", shops + "Gesamtergebnis,249", shops + "合計,249", shops + "Итого:,249", shops + "Somme,249",
		shops + "Median,80", shops + "Average,83", shops + "Mean,83\nSD,14.7", shops + "Mean,83\nMin,70\nMax,99\nN,3", shops + "Std. Dev.,14.73",
		shops + "\nMax,99", shops + "Total,249\n\nSource: the tills",
		"shop,y\nTotal,249\nA,70\nB,80\nC,99", "id,y\n1,70\n2,80\n3,99\nMax,99", "town,shop,y\nX,A,70\nX,B,80\nY,C,99\n,Total,249",
	} {
		if got := lastColumn(text); got != "y[70 80 99]" {
			t.Errorf("%q: %s", text, got)
		}
	}
}

func TestRowsThatOnlyLookLikeSummariesAreKept(t *testing.T) {
	for text, want := range map[string]string{
		shops + "Max,75":                    "y[70 80 99 75]",
		shops + "Max,120":                   "y[70 80 99 120]",
		shops + "Min,85\nMax,75\nTotal,409": "y[70 80 99 85 75]",
		shops + "SD,91":                     "y[70 80 99 91]",
		shops + "Total Recall,113":          "y[70 80 99 113]",
		"g,y\nS,10\nL,30\nM,20":             "y[10 30 20]",
		"y\n200\n300\n500":                  "y[200 300 500]",
		shops + "Mean Girls,90":             "y[70 80 99 90]",
		shops + "*Jo Ray,":                  `y!d.csv:5:9: row 4 of column "y" is empty`,
		"g,y\nA,70\nB,80\nC,150":            "y[70 80 150]",
		"g,y\nA,0\nB,1e7\nC,1e7\nD,-0.01":   "y[0 1e+07 1e+07 -0.01]",
		"g,x,y,,,\nA,20,91,,Mean,58.4\nB,19,43\nC,21,55\nD,19,41": "y[91 43 55 41]",
		"x,y,,\n1,91,,Total 3\n2,43,,\n1,55,Mean,63":              "y[91 43 55]",
		shops + "D,83":                                "y[70 80 99 83]",
		"g,y\nMax,5\nA,3\nB,4\nTotal,12":              "y[5 3 4]",
		"g,y\nA,3\nB,4\nMax,4\nD,2":                   "y[3 4 4 2]",
		"g,y\nBP,3\nShell,9\nTotal,4\nEni,1":          "y[3 9 4 1]",
		"g,y\nGood,5\nPoor,1\nAverage,3":              "y[5 1 3]",
		"g,y\nY,3\nY,4\nN,2\nN,3":                     "y[3 4 2 3]",
		"x,y\n10,1\n20,2\n30,3":                       "y[1 2 3]",
		"y\n1\n2\n3\n4\n5\n6":                         "y[1 2 3 4 5 6]",
		"y\n0\n1\n0\n0\n1":                            "y[0 1 0 0 1]",
		"\"\",\"y\"\n\"Al\",3\n\"Bo\",5\n\"Max\",9\n": "y[3 5 9]",
	} {
		if got := lastColumn(text); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestDoubtfulRowsAreRefusedAndTheRemedyKeepsThem(t *testing.T) {
	for text, line := range map[string]int{
		shops + "Max,99":                                         5,
		shops + "Max,99\nMean,83":                                5,
		shops + "Class average,84":                               5,
		"g,y\nA,3\nB,4\nC,4\nKeskiarvo,3.7":                      5,
		"g,y\nA,70\nMean,83\nB,80\nC,99":                         3,
		"g,y\nA,71\nB,83\nKokku,154":                             4,
		"g,y\nA,1.2\nB,2.3\nC,4.4\nD,5.1\nWorld,13.1":            6,
		shops + "Kokku,249":                                      5,
		shops + ",249":                                           5,
		shops + ",83":                                            5,
		shops + "Total,250.9":                                    5,
		shops + "Overall,85":                                     5,
		shops + "Total sales,300":                                5,
		shops + "Mean,83\nSD,20":                                 6,
		shops + "Mean,83\nIQR,25":                                6,
		shops + "Lower quartile,75":                              5,
		"g,y\nA,70\nB,81\nNorth,151\nC,99\nD,12\nE,40":           4,
		"g,y\nA,70\nB,81\nC,99\nKeskmine,83.33\nHälve,14.64":     5,
		"y\n70\n80\n99\n249":                                     5,
		"g,y\nKõik,249\nA,70\nB,80\nC,99":                        2,
		"g,y\nA,70\nA,80\nA Total,150\nB,99\nB,1\nB Total,100":   4,
		"g,y\nA,70\nA,80\nA+,150\nB,99\nB,1\nB+,100\nBoth,250":   4,
		"g,y\nNorth,150\nA,70\nB,80\nSouth,100\nC,99\nD,1":       5,
		"g,y\nm,5.5\nf,4.1\nTotal,5\nm,6.5\nf,4.2\nTotal,5.9":    4,
		"g,x,y\nA,1,70\nB,5,80\nC,2,99\nD,2.4,7\nSaldo,0.31,256": 6,
	} {
		if got := lastColumn(text); !strings.HasPrefix(got, fmt.Sprintf("d.csv:%d:", line)) {
			t.Errorf("%q: got %s, want a mistake on line %d", text, got, line)
		}
		data, err := read(allData + "\n" + text)
		if err != nil || len(data[len(data)-1].Values) != strings.Count(text, "\n") {
			t.Errorf("%q, said to be all data: got %s, %v", text, show(data), err)
		}
	}
}

func TestSoundTablesAreSeldomRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, draw := range map[string]func() float64{
		"coins":   func() float64 { return float64(random.IntN(2)) },
		"dice":    func() float64 { return float64(1 + random.IntN(6)) },
		"waits":   func() float64 { return math.Round(10 * random.ExpFloat64()) },
		"heights": func() float64 { return math.Round(1700+80*random.NormFloat64()) / 10 },
		"errors":  func() float64 { return math.Round(30 * random.NormFloat64()) },
	} {
		tables := long.Or(500, 2000)
		refused := 0
		for range tables {
			text, columns := "g,a", 1+random.IntN(3)
			text += ",b,c"[:2*(columns-1)]
			rows := 3 + random.IntN(15)
			for row := range rows {
				text += fmt.Sprintf("\nrow%d", row)
				for range columns {
					text += fmt.Sprint(",", draw())
				}
			}
			if data, err := read(text); err != nil {
				refused++
			} else if len(data[0].Values) != rows {
				t.Fatalf("a row was dropped from %q", text)
			}
		}
		if t.Logf("%s: %d of %d", name, refused, tables); refused > tables/100 {
			t.Errorf("%s: %d of %d sound tables were refused", name, refused, tables)
		}
	}
}

func TestNotesAreNotRows(t *testing.T) {
	expect(t, []struct{ name, text, want string }{
		{"a starred value", "y\n1.2\n3\n*4.5\n", `y!d.csv:4:1: row 3 of column "y" holds "*4.5", which is not a number`},
		{"a numbered row with a hole", "id,y\n#1,3\n#2,NA\n", `id[1 2]["#1" "#2"] y!d.csv:3:4: row 2 of column "y" has no value: it holds "NA"`},
		{"a starred name with a hole", "g,y\na,3\n*b,\n", `g[1 2]["a" "*b"] y!d.csv:3:4: row 2 of column "y" is empty`},
		{"words for a value", "y\n1\n2\nnot measured\n", `y!d.csv:4:1: row 3 of column "y" holds "not measured", which is not a number`},
		{"a named row commented out", "g,y\na,1\n#b,5\nc,2\n", "d.csv:3:1: this row has numbers, but starts with # as a note does"},
		{"a source with a year", "g,y\na,1\nb,5\nSource: census, 2020\n", "d.csv:4:1: this row has numbers, but starts with Source: as a note does"},
	})
}

func TestRowNamesAsRWritesThem(t *testing.T) {
	const ab = "a[5 6] b[7 9]"
	expect(t, []struct{ name, text, want string }{
		{"semicolons", "\"a\";\"b\"\n\"1\";5;7\n\"2\";6;9\n", ab},
		{"spaces", "\"a\" \"b\"\n\"Al\" 5 7\n\"Max\" 6 9\n", ab},
		{"unquoted", "a\tb\n1\t5\t7\n2\t6\t9\n", ab},
		{"one column", "\"a\"\n\"1\" 5\n\"2\" 6\n", "a[5 6]"},
		{"one column with commas", "\"a\"\n\"1\",5\n\"2\",6\n", "a[5 6]"},
		{"decimal commas left unquoted", "a,b\n1,5,7\n2,6,9\n", "d.csv:1:1: every row has 3 cells, but the header has 2"},
	})
}
