# Every word that the theme shows or says to a reader. A message is a whole sentence or label.
# {{.Name}} is filled in, and a message with one: and other: takes its form from {{.Count}}.

# Numbers
range: "{{.Low}} to {{.High}}"
