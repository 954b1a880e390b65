package table

import (
	"fmt"
	"strings"
	"testing"

	"github.com/wander/wander/generator/internal/diag"
	"github.com/wander/wander/sampler/model"
)

func read(text string) (model.Data, error) { return Read(&diag.File{Path: "d.csv", Text: text}) }

// show puts a table on one line, with each column's mistake in place of its values.
func show(data model.Data) string {
	var columns []string
	for _, c := range data {
		switch {
		case c.Err != nil:
			columns = append(columns, c.Name+"!"+c.Err.Error())
		case c.Labels != nil:
			columns = append(columns, fmt.Sprintf("%s%v%q", c.Name, c.Values, c.Labels))
		default:
			columns = append(columns, fmt.Sprintf("%s%v", c.Name, c.Values))
		}
	}
	return strings.Join(columns, " ")
}

func expect(t *testing.T, cases []struct{ name, text, want string }) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			data, err := read(c.text)
			got := show(data)
			if err != nil {
				got = err.Error()
			}
			if got != c.want {
				t.Errorf("%q\n got %s\nwant %s", c.text, got, c.want)
			}
		})
	}
}

func TestLayouts(t *testing.T) {
	const ab = "a[1 3] b[2.5 4]"
	expect(t, []struct{ name, text, want string }{
		{"plain", "a,b\n1,2.5\n3,4\n", ab},
		{"no final newline", "a,b\n1,2.5\n3,4", ab},
		{"semicolons and decimal commas", "a;b\n1;2,5\n3;4\n", ab},
		{"tabs", "a\tb\n1\t2.5\n3\t4\n", ab},
		{"pipes", "a|b\n1|2.5\n3|4\n", ab},
		{"Markdown", "| a | b |\n|---|--:|\n| 1 | 2.5 |\n| 3 | 4 |\n", ab},
		{"declared separator", "sep=;\na;b\n1;2,5\n3;4\n", ab},
		{"quoted declaration", "\"sep=,\"\na,b\n1,2.5\n3,4\n", ab},
		{"all quoted", "\"a\",\"b\"\n\"1\",\"2.5\"\n\"3\",\"4\"\n", ab},
		{"spaces", " a , \"b\"\n 1 ,\u00a02.5\n3\u200b, 4 \n", ab},
		{"empty rows", "\n,\na,b\n\n1,2.5\n , \n3,4\n\n,\n", ab},
		{"empty columns", ",a,,b,\n,1,,2.5,\n,3,,4,\n", ab},
		{"trailing separators on rows alone", "a,b\n1,2.5,\n3,4,\n", ab},
		{"index column", ",a,b\n0,1,2.5\n1,3,4\n", ab},
		{"title", "Sales\na,b\n1,2.5\n3,4\n", ab},
		{"padded title", "Sales,\n,\na,b\n1,2.5\n3,4\n", ab},
		{"title with a comma", "Sales, by street\n\na,b\n1,2.5\n3,4\n", ab},
		{"title over semicolons", "Sales, by street\na;b\n1;2,5\n3;4\n", ab},
		{"title that is a year", "2024\na,b\n1,2.5\n3,4\n", ab},
		{"more titles than rows", "One\nTwo\nThree\nFour\nFive\nSix\nSeven\nEight\na,b\n1,2.5\n3,4\n", ab},
		{"facts above", "Exported,2024-05-01\nRows,2\n\na,b\n1,2.5\n3,4\n", ab},
		{"comments", "# made, with care\na,b\n1,2.5\n# later\n3,4\n", ab},
		{"joined files", "a,b\n1,2.5\na,b\n3,4\n", ab},
		{"side note", "a,b,,\n1,2.5,,ask Jo\n3,4,,\n", ab},
		{"total in a column of numbers", "a,b\n1,2.5\n3,4\nTotal,6.5\n", ab},
		{"footnotes", "a,b\n1,2.5\n3,4\n\nPrinted on Monday\nSource: the registry, by post\n", ab},
		{"total and footnote", "a,b\n1,2.5\n3,4\nSum:,6.5\n* rounded,\n", ab},
		{"fenced", "```csv\na,b\n1,2.5\n3,4\n```\n", ab},
		{"Ctrl-Z", "a,b\n1,2.5\n3,4\n\x1a", ab},
		{"commas in names", "Size, m2;Price, $\n1,5;2,5\n3,5;4,5\n", "Size, m2[1.5 3.5] Price, $[2.5 4.5]"},
		{"NumPy's header", "# a,b\n1,2\n3,4\n", "# a[1 3] b[2 4]"},
		{"one row", "a,b\n1,2\n", "a[1] b[2]"},
		{"one column", "a\n1\n2.125\n", "a[1 2.125]"},
		{"one column with a title", "Heights\na\n1\n2\n", "a[1 2]"},
		{"one column with decimal commas", "a\n1,5\n2\n3,25\n", "a[1.5 2 3.25]"},
		{"one column with thousands", "a\n$1,250,000\n$950,000\n", "a[1.25e+06 950000]"},
		{"one column double-spaced", "a\n\n1\n\n2\n\n", "a[1 2]"},
		{"one column with an index", ",a\n0,5\n1,6\n", "a[5 6]"},
	})
}

func TestText(t *testing.T) {
	expect(t, []struct{ name, text, want string }{
		{"codes", "g,y\nb,1\na,2\nb,3\n", `g[1 2 1]["b" "a"] y[1 2 3]`},
		{"only text", "g,h\nx,u\ny,u\n", `g[1 2]["x" "y"] h[1 1]["u"]`},
		{"one column", "g\nx\ny\nx\n", `g[1 2 1]["x" "y"]`},
		{"markup, quotes and line breaks", "</script>,y\n\"a \"\"b\"\"\nc\",1\n12\" pipe,2\n", `</script>[1 2]["a \"b\"\nc" "12\" pipe"] y[1 2]`},
		{"semicolons in a cell", "g,y\na;b,1\nc;d,2\n", `g[1 2]["a;b" "c;d"] y[1 2]`},
		{"dates", "d;y\n01.02.2024;1\n02.02.2024;2\n", `d[1 2]["01.02.2024" "02.02.2024"] y[1 2]`},
		{"a few labels that are numbers", "g,y\n1a,1\n2,2\n3b,3\n", `g[1 2 3]["1a" "2" "3b"] y[1 2 3]`},
		{"labels with #", "g,y\n#1,1\n#2,2\n", `g[1 2]["#1" "#2"] y[1 2]`},
		{"a total that adds up", "g,y\na,1\nb,2\nTotal,3\n", `g[1 2]["a" "b"] y[1 2]`},
		{"a total and a mean", "g,y\na,1\nb,2\nTotal,3\nMean,1.5\n", `g[1 2]["a" "b"] y[1 2]`},
		{"a total set apart", "g,y\na,1\nb,2\n\nTotal,9\n", `g[1 2]["a" "b"] y[1 2]`},
		{"Average as a label", "g,y\nGood,1\nPoor,2\nAverage,7\n", `g[1 2 3]["Good" "Poor" "Average"] y[1 2 7]`},
		{"total as a label", "g,y\ntotal,1\nhdl,2\ntotal,3\n", `g[1 2 1]["total" "hdl"] y[1 2 3]`},
	})
}

func TestNumbers(t *testing.T) {
	for cell, want := range map[string]float64{
		"7": 7, "+7": 7, "007": 7, ".5": 0.5, "5.": 5, "-.5": -0.5, "1e3": 1000, "1.5E-02": 0.015, "1,5e2": 150,
		"−3": -3, "–3": -3, "(3)": -3, "3-": -3, "($1,200.50)": -1200.5, "$ (3)": -3, "-$3": -3, "$-3": -3,
		"1,250,000": 1250000, "1.250.000": 1250000, "1.250.000,5": 1250000.5, "12,50,000": 1250000,
		"1 250": 1250, "1\u00a0250,5": 1250.5, "1\u202f250": 1250, "1'250.5": 1250.5, "1’250": 1250,
		"$1,250": 1250, "£1,250": 1250, "€3": 3, "3,50 €": 3.5, "CHF 3": 3, "3 kr": 3, "R$ 3,5": 3.5,
		"7%": 0.07, "12,5 %": 0.125, "0,125": 0.125, "1234,567": 1234.567,
		"７１．５": 71.5, "TRUE": 1, "false": 0, "'12": 12, `="012"`: 12,
	} {
		data, err := read("a;b\n" + cell + ";1\n")
		if got := show(data); err != nil || got != fmt.Sprintf("a[%v] b[1]", want) {
			t.Errorf("%q: got %s, %v; want %v", cell, got, err, want)
		}
	}
	for _, cell := range []string{"1,23,4", "1 2", "1..2", "--1", "(-1)", "1-2", "$3%", "0x10", "1_000", "inf", "1e999", "1e", "3 kg", "<5", "٣", "1/2", "12:30"} {
		if n, ok := parseNumber(cell); ok {
			t.Errorf("%q was read as %v", cell, n.value)
		}
	}
}

func TestAmbiguousNumbers(t *testing.T) {
	expect(t, []struct{ name, text, want string }{
		{"plain file", "a,b\n1.234,1\n", "a[1.234] b[1]"},
		{"settled by the column", "a;b\n1.234;1\n2,5;1\n", "a[1234 2.5] b[1 1]"},
		{"not settled by another column", "a;b\n1.234;1.\n", `a!d.csv:2:1: row 1 of column "a" holds "1.234", which is ambiguous: 1.234 with a decimal point, 1234 with a decimal comma b[1]`},
		{"declared a point", "# decimal point\na;b\n1.234;1,234\n", "a[1.234] b[1234]"},
		{"declared a comma", "# Decimal comma;\na;b\n1.234;1,234\n", "a[1234] b[1.234]"},
		{"euros", "a\n879.683 €\n", `a!d.csv:2:1: row 1 of column "a" holds "879.683 €", which is ambiguous: 879.683 with a decimal point, 879683 with a decimal comma`},
		{"beside hundreds", "a\n1.234\n987\n", `a!d.csv:2:1: row 1 of column "a" holds "1.234", which is ambiguous: 1.234 with a decimal point, 1234 with a decimal comma`},
		{"settled by millions", "a,b\n\"879,683\",1\n\"1,294,994\",2\n", "a[879683 1.294994e+06] b[1 2]"},
		{"point", "a;b\n7;1\n1.234;2\n", `a!d.csv:3:1: row 2 of column "a" holds "1.234", which is ambiguous: 1.234 with a decimal point, 1234 with a decimal comma b[1 2]`},
		{"comma", "a,b\n1,\"1,234\"\n", `a[1] b!d.csv:2:3: row 1 of column "b" holds "1,234", which is ambiguous: 1234 with a decimal point, 1.234 with a decimal comma`},
		{"both marks", "a;b\n1,5;1\n2.5;2\n", `a!d.csv:3:1: row 2 of column "a" holds "2.5", but row 1 holds "1,5": decimal points and decimal commas are mixed b[1 2]`},
		{"a percent sign left off", "a\n5%\n0\n7\n", `a!d.csv:4:1: row 3 of column "a" holds "7", but row 1 holds "5%": the units differ`},
		{"a percent sign left off a one", "a\n1\n5%\n", `a!d.csv:3:1: row 2 of column "a" holds "5%", but row 1 holds "1": the units differ`},
		{"two currencies", "a\n$5\n6\n€7\n", `a!d.csv:4:1: row 3 of column "a" holds "€7", but row 1 holds "$5": the units differ`},
		{"one currency sign", "a\n6\n$5\n7\n", "a[6 5 7]"},
		{"truths and ones", "a\n1\nTRUE\n0\nFALSE\n1\n", "a[1 1 0 0 1]"},
		{"a truth among numbers", "a\n71\nTRUE\n", `a!d.csv:3:1: row 2 of column "a" holds "TRUE", but row 1 holds "71": the units differ`},
	})
}

func TestBadCellsSpoilOnlyTheirColumn(t *testing.T) {
	expect(t, []struct{ name, text, want string }{
		{"empty", "a,b\n1,2\n3,\n", `a[1 3] b!d.csv:3:3: row 2 of column "b" is empty`},
		{"NA in the first row", "a,b\n\nNA,2\n3,4\n", `a!d.csv:3:1: row 1 of column "a" has no value: it holds "NA" b[2 4]`},
		{"a spreadsheet's error", "a,b\n1,2\n#DIV/0!,4\n", `a!d.csv:3:1: row 2 of column "a" has no value: it holds "#DIV/0!" b[2 4]`},
		{"a slip", "a,b\n1,2\n3,4o\n5,6\n", `a[1 3 5] b!d.csv:3:3: row 2 of column "b" holds "4o", which is not a number`},
		{"a slip in the last of one column", "a\n1\n2\n3o\n", `a!d.csv:4:1: row 3 of column "a" holds "3o", which is not a number`},
		{"a slip in the first of one column", "a\nabout 1\n2\n3\n", `a!d.csv:2:1: row 1 of column "a" holds "about 1", which is not a number`},
		{"a slip over totals", "a,b\noops,1\n2,2\n3,4\nTotal,7\nTotal,7\n", `a!d.csv:2:1: row 1 of column "a" holds "oops", which is not a number b[1 2 4]`},
		{"a row of units", "a,b\nm,s\n1,2\n", `a!d.csv:2:1: row 1 of column "a" holds "m", which is not a number b!d.csv:2:3: row 1 of column "b" holds "s", which is not a number`},
		{"empty text", "g,y\nx,1\n,2\ny,3\n", `g!d.csv:3:1: row 2 of column "g" is empty y[1 2 3]`},
		{"a last row with only its label", "g,y\nx,1\nNew York,\n", `g[1 2]["x" "New York"] y!d.csv:3:10: row 2 of column "y" is empty`},
		{"the same, set apart", "g,y\nx,1\nw,2\n\nz,\n", `g[1 2 3]["x" "w" "z"] y!d.csv:5:3: row 3 of column "y" is empty`},
		{"a remark left off", "a,note\n1,fine\n2\n", `a[1 2] note!d.csv:3:2: row 2 of column "note" is empty`},
		{"after a line break in a cell", "g,y\n\"é\nx\",\nz,2\n", `g[1 2]["é\nx" "z"] y!d.csv:3:4: row 1 of column "y" is empty`},
		{"an empty line in one column", "a\n1\n\n3\n", `a!d.csv:3:1: row 2 of column "a" is empty`},
		{"an empty last cell in one column", "a\n1\n\"\"\n", `a!d.csv:3:1: row 2 of column "a" is empty`},
		{"names that clash", "A b,c,a_B\n1,2,3\n", `A b!d.csv:1:7: columns "A b" and "a_B" would both be called a_b c[2] a_B!d.csv:1:7: columns "A b" and "a_B" would both be called a_b`},
	})
}

func TestOnlyHolesCanBeLeftOut(t *testing.T) {
	data, err := read("g,y,z\nw,NA,NA\n,2,oops\nx,,3\nw,4,5\n")
	if got := fmt.Sprint(data[0].Values, data[0].Labels, data[1].Values, data[1].Gap(2), data[2].Gap == nil, err); got != `[1 NaN 2 1] [w x] [NaN 2 NaN 4] d.csv:4:3: row 3 of column "y" is empty true <nil>` {
		t.Error(got)
	}
}

func TestRefusals(t *testing.T) {
	expect(t, []struct{ name, text, want string }{
		{"empty", "\n \n", "d.csv:1:1: this file holds no data"},
		{"no rows", "a,b\n", "d.csv:1:1: there are no rows under this header"},
		{"no header", "1,2\n3,4\n", "d.csv:1:1: the columns have no names"},
		{"unquoted thousands", "a,b\n1,2\n3,1,250\n5,6\n", "d.csv:3:5: row 2 has 3 cells, but the header has 2"},
		{"a cell left out", "a,b,c\n1,2,3\n4,6\n7,8,9\n", `d.csv:3:4: row 2 ends before column "c": it has 2 of the header's 3 cells`},
		{"an open quote", "g,y\nw,0\n\"x,1\n\"y\",2\nz,3\n", "d.csv:3:1: a double quote in this row is not closed where its cell ends"},
		{"a row commented out", "a,b\n1,2\n# 3,4\n5,6\n", "d.csv:3:1: this row has numbers, but starts with # as a note does"},
		{"a total that is not", "g,y\na,1\nb,2\nTotal,9\n", `d.csv:4:1: this row is called "Total", but the other rows do not come to that`},
		{"a subtotal", "g,y\na,1\nb,2\nSubtotal,3\nc,4\n", `d.csv:4:1: row 3 seems to sum up other rows, as a total or a mean does`},
	})
}

func TestLimits(t *testing.T) {
	if data, err := read("a\n" + strings.Repeat("1\n", MaxRows)); err != nil || len(data[0].Values) != MaxRows {
		t.Errorf("the longest table was not read: %v", err)
	}
	for text, want := range map[string]string{
		"a\n" + strings.Repeat("1\n", MaxRows+1):                                    "d.csv:1000002:1: this table has more than 1000000 rows",
		strings.Repeat("a,", MaxColumns) + "a\n1\n":                                 "d.csv:1:2001: this table has more than 1000 columns",
		"a,b\n1,2\n" + strings.Repeat(",\n", mostEmptyRows+1):                       "this table has more than 1048576 empty rows",
		"a\n" + strings.Repeat(",", MaxLine+1):                                      "d.csv:2:1: this line is longer than 1 MB",
		strings.Repeat("a,", MaxColumns-1) + "a\n" + strings.Repeat("1,1\n", 30000): "this table has more than 20000000 cells",
	} {
		if _, err := read(text); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%.20q: got %.200v, want %s", text, err, want)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	text := "sqm,beds,km,price\n" + strings.Repeat("128,3,19.5,1294994\n", 10_000)
	for b.Loop() {
		if _, err := read(text); err != nil {
			b.Fatal(err)
		}
	}
}
