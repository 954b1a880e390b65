# German. Model-written from en.yaml, which says what each message is for; no native speaker has checked it.
# The reader is Sie. Walker: Wanderer. Pile: Haufen. Hill: Hügel. Nudge: Sprungweite.

range: "{{.Low}} bis {{.High}}"
value_true: wahr
value_false: falsch

frame_skip: Zum Inhalt springen
frame_site: Website
frame_draft: Entwurf
frame_date: "{{.Day}}.{{.Month}}.{{.Year}}"
frame_tags: Schlagwörter
frame_contents: Inhalt
frame_pages:
  one: "{{.Count}} Seite"
  other: "{{.Count}} Seiten"
frame_neighbours: Vorige und nächste Seite
frame_previous: Zurück
frame_next: Weiter
frame_colophon: Erstellt mit wander, das die Ergebnisse beim Bau der Website aus Ketten mit festem Seed berechnet.
lost_text: Der Wanderer hat diese Adresse vorgeschlagen und hier keine Höhe gefunden. Nach der Regel kehrt er dorthin zurück, wo er stand.
lost_home: Zur Startseite

callout_note: Hinweis
callout_tip: Tipp
callout_important: Wichtig
callout_warning: Warnung
callout_caution: Vorsicht
markdown_table: Tabelle
markdown_formula: Formel
figure_number: "Abbildung {{.Number}}"
title_site: Lektionen
title_tags: Schlagwörter
title_lost: Seite nicht gefunden

ask_name: "Frage {{.Number}}"
ask_title: Ihr Tipp
ask_place: "{{.Number}} von {{.Total}}"
ask_right: Richtig.
ask_wrong: Nicht ganz.
ask_answer: Antwort
ask_check: Prüfen
ask_show: Antwort zeigen
ask_unread: "Geben Sie eine Zahl ein, etwa {{.Example}}."
ask_margin: "Alles von {{.Low}} bis {{.High}} zählt."
ask_restart: Neu beginnen

steer_name: Einstellungen zum Ausprobieren
steer_reset: Zurücksetzen

script_tally: "{{.Count}} von {{.Total}} beantwortet"
script_score: "{{.Answered}} von {{.Total}} beantwortet, {{.Count}} richtig"
script_first: Ihr erster Tipp
script_first_typed: "Ihr erster Tipp: {{.Call}}"
script_copy: Kopieren
script_copied: Kopiert
script_selected: Markiert
script_loading: Wird geladen …
script_failed: Laden fehlgeschlagen. Zum Wiederholen tippen.
script_chart: Diagramm. Die Pfeiltasten links und rechts lesen seine Werte vor.
script_tip: "{{.Label}}: {{.Value}}"
script_leap: "+{{.Count}}"
script_leap_name:
  one: "{{.Count}} Schritt weitergehen"
  other: "{{.Count}} Schritte weitergehen"

chart_moved_alt: "{{.Y}} gegen {{.X}}. Die Zahlen folgen nach dem Diagramm."
figure_range: "Zentrales Intervall ({{.Level}})"
figure_mean: Mittelwert
figure_step: Schritt
figure_accept: Annahmerate
figure_has: "{{.Value}} hat {{.Amount}}"
figure_truth:
  one: Wahrer Wert
  other: Wahre Werte
figure_beyond: "Jenseits der Achse: {{.Share}}"
figure_grid:
  one: "{{.Count}} Gitterwert"
  other: "{{.Count}} Gitterwerte"
figure_told: "{{.Label}}: {{.Value}}"
figure_diverged: "{{.Label}} (divergiert)"
figure_divergences:
  one: "{{.Count}} Divergenz"
  other: "{{.Count}} Divergenzen"
figure_some_divergences: "{{.Shown}} von {{.Count}} Divergenzen"
figure_median: Median
figure_mean_alt: "Mittelwert {{.Value}}, zentrales Intervall ({{.Level}}) von {{.Range}}."
figure_median_alt: "Median {{.Value}}, zentrales Intervall ({{.Level}}) von {{.Range}}."
figure_data: Beobachtet
figure_divergences_alt:
  one: "{{.Count}} Schritt ist divergiert."
  other: "{{.Count}} Schritte sind divergiert."
figure_told_alt: "{{.Label}}: {{.Value}}."
histogram_share: Anteil
histogram_share_of_steps: Anteil der Schritte
histogram_pile: Der Haufen
histogram_exact: Exakte Lösung
histogram_named: "{{.Label}} ({{.Name}})"
histogram_alt: "Histogramm: {{.Label}}."
histogram_values_alt: "Histogramm für {{.Label}}: {{.Values}}."
histogram_other_alt: "Dazu gezeichnet: {{.Name}}."
histogram_prior: Prior
histogram_prior_beyond: "Vom Prior jenseits der Achse: {{.Share}}"
trace_walker: "Wanderer {{.Number}}"
trace_burn:
  one: Erster Schritt, verworfen
  other: "Erste {{.Count}} Schritte, verworfen"
trace_alt:
  one: "Verlauf von {{.Label}} über {{.Count}} Schritt."
  other: "Verlauf von {{.Label}} über {{.Count}} Schritte."
trace_walker_alt: "Wanderer {{.Number}} geht von {{.First}} nach {{.Last}} und bleibt im Bereich von {{.Range}}."
curve_axis: Höhe (Gipfel = 1)
curve_height: Höhe
curve_peak: "Der Gipfel, bei {{.Value}}"
curve_visits: "{{.Count}} der Besuche"
curve_alt: "Die Höhe über {{.Label}} von {{.Range}}: Der Gipfel liegt nahe {{.Peak}}."
curve_visits_alt: "Die Besuche des Wanderers reichen von {{.Range}}."
islands_sizes: "{{.Sizes}}, unter jeder Insel"
islands_alt:
  one: "Eine Insel. {{.Sizes}} nach {{.Label}}: {{.Values}}."
  other: "Eine Reihe von {{.Count}} Inseln. {{.Sizes}} nach {{.Label}}: {{.Values}}."
walk_axis: Schritte an diesem Ort
walk_steps: Schritte
walk_from: Stand bei
walk_proposal: Vorschlag
walk_ratio: Quotient
walk_random: Zufall
walk_verdict: Urteil
walk_ready: Bereit. Gehen Sie einen Schritt.
walk_no_height: "Bleiben: Dort ist keine Höhe."
walk_uphill: "Gehen: Quotient mindestens 1."
walk_under: "Gehen: Zufall unter dem Quotienten."
walk_over: "Bleiben: Zufall über dem Quotienten."
walk_corrected: Der Quotient dieses abgestimmten Wanderers berücksichtigt auch, wie er vorschlägt
walk_pile_alt: "Der Haufen nach Schritt {{.Step}}."
walk_tallest_alt: "Seine höchste Säule, bei {{.Value}}, zählt {{.Count}}."
walk_sea: Meer
walk_at_sea: "Bleiben: Dort ist nur Meer."
walk_momentum: Der Quotient berücksichtigt auch den Impuls des Wanderers
walk_diverged: "Divergiert: Die Bahn flog vom Hügel."
walk_gibbs: "Gehen: Gibbs lehnt nie ab."
walk_nuts: NUTS zieht einen Ort auf seiner Bahn.
scatter_first: Erster Schritt
scatter_shown: "{{.Shown}} von {{.Count}} Punkten gezeigt"
scatter_alt:
  one: "{{.Y}}, von {{.YRange}}, gegen {{.X}}, von {{.XRange}}: {{.Count}} Punkt."
  other: "{{.Y}}, von {{.YRange}}, gegen {{.X}}, von {{.XRange}}: {{.Count}} Punkte."
scatter_truth_alt: "{{.Name}}: {{.X}} und {{.Y}}."
scatter_joined: "{{.Shown}} von {{.Count}} Orten verbunden"
sweep_nudge: Sprungweite
sweep_steps: Schritte
sweep_burn: Verworfene Schritte
sweep_seed: Seed
sweep_mean: Mittel des Haufens
sweep_dropped: Anfangsstück, verworfen
predict_span: "{{.Label}}: {{.Range}}"
predict_outside: Außerhalb der Daten; sie umfassen nur
predict_within: Im Bereich der Daten
predict_undefined: Hier kein Wert
predict_thinned: "Aus {{.Shown}} der {{.Count}} behaltenen Schritte"
band_known: Bereich der Daten
band_alt: "Das zentrale Intervall ({{.Level}}) von {{.Y}} gegen {{.X}}."
band_at_alt: "Bei {{.Value}} reicht es von {{.Range}}."
band_lines:
  one: "{{.Count}} Ziehung"
  other: "{{.Count}} Ziehungen"
band_others: "Die Punkte unterscheiden sich auch in: {{.Labels}}"
band_data_alt:
  one: "Der einzige beobachtete Punkt liegt bei {{.Value}}."
  other: "Die {{.Count}} beobachteten Punkte reichen von {{.Range}}."
forest_centre: "{{.Value}} ({{.Range}})"
forest_shown: "{{.Shown}} von {{.Count}} Zeilen gezeigt"
forest_alt:
  one: "Forest-Plot mit {{.Count}} Zeile und ihrem zentralen Intervall ({{.Level}})."
  other: "Forest-Plot mit {{.Count}} Zeilen, jede mit ihrem zentralen Intervall ({{.Level}})."
forest_row_alt: "{{.Name}}. {{.Numbers}}."
pairs_shown: "{{.Shown}} von {{.Count}} Unbekannten gezeigt"
pairs_alt: "{{.Count}} Unbekannte, jede gegen jede."
pairs_correlation_alt: "{{.X}} und {{.Y}} haben eine Korrelation von {{.Value}}."
pairs_each_alt: "Der Haufen für {{.Label}}."
acf_lag: Abstand in Schritten
acf_value: Autokorrelation
acf_axis: "Autokorrelation: {{.Label}}"
acf_alt: "Autokorrelation von {{.Label}}, bis zum Abstand {{.Count}}."
acf_name_alt: "Für {{.Name}}."
acf_lag_alt: "Beim Abstand {{.Lag}} beträgt sie {{.Value}}."
replicas_all: Simuliert
replicas_sets:
  one: "{{.Count}} simulierter Datensatz"
  other: "{{.Count}} simulierte Datensätze"
replicas_share: Anteil der Simulationen
replicas_rows: Anteil der Zeilen
replicas_density: Dichte
replicas_above: "{{.Share}} der Datensätze liegen mindestens so hoch"
replicas_above_alt: "{{.Name}}: {{.Value}}. {{.Share}} der simulierten Datensätze liegen mindestens so hoch."
replicas_alt: "{{.Label}}, beobachtet und in {{.Count}} simulierten Datensätzen. Die beobachteten Werte reichen von {{.Range}}, bei einem Mittelwert von {{.Mean}}. Die Datensätze haben Mittelwerte von {{.Means}}, Minima von {{.Lows}} und Maxima von {{.Highs}}."
contour_height: "Höhenlinien: {{.Shares}} des Hügels"
contour_pile: "Höhenlinien: {{.Shares}} des Haufens"
contour_on: "{{.Label}} (Höhenlinie für {{.Share}})"
contour_start: Start
contour_refused: Abgelehnt
contour_metropolis: Dieser Sprung
contour_gibbs: Je eine Unbekannte
contour_hmc: Leapfrog-Bahn
contour_nuts: Leapfrog-Bahn
contour_height_alt: "Höhenlinien des Hügels über {{.X}} und {{.Y}}."
contour_pile_alt: "Höhenlinien des Haufens von {{.X}} und {{.Y}}."
contour_region_alt: "Die Linie, die {{.Share}} umfasst, reicht bei {{.X}} von {{.XRange}} und bei {{.Y}} von {{.YRange}}."
contour_way_alt:
  one: "In {{.Count}} Schritt geht der Wanderer von {{.FromX}} und {{.FromY}} nach {{.ToX}} und {{.ToY}}. Ortswechsel: {{.Moves}}."
  other: "In {{.Count}} Schritten geht der Wanderer von {{.FromX}} und {{.FromY}} nach {{.ToX}} und {{.ToY}}. Ortswechsel: {{.Moves}}."
player_step: Schritt
player_play: Start
player_run: Start
player_pause: Pause
player_end: Ende
player_reset: Anfang
player_drop: Anfangsstück verwerfen

table_data: "Daten von {{.Model}}"
table_summary: "Übersicht über {{.Chain}}"
table_unknown: Größe
table_mean: Mittel
table_median: "Median {{.Value}}"
table_range: "Zentrale {{.Level}}"
table_ess: ESS
table_rhat: R-hat
table_rows: "Insgesamt {{.Count}} Zeilen."
table_first_rows:
  one: "Die erste von {{.All}} Zeilen."
  other: "Die ersten {{.Count}} von {{.All}} Zeilen."
table_first_unknowns:
  one: "Die erste von {{.All}} Unbekannten. Über alle ist die kleinste ESS {{.ESS}} und das größte R-hat {{.Rhat}}."
  other: "Die ersten {{.Count}} von {{.All}} Unbekannten. Über alle ist die kleinste ESS {{.ESS}} und das größte R-hat {{.Rhat}}."

steer_rows: Datenzeilen
steer_seed: Seed
steer_steps: Schritte
steer_burn: Verworfene Schritte
steer_method: Verfahren
steer_step_size: Schrittweite
steer_leapfrogs: Leapfrog-Schritte
steer_nudge: Sprungweite
steer_nudge_of: "Sprungweite für {{.Label}}"
steer_start: Start
steer_start_of: "Start für {{.Label}}"
steer_unmixed: So mischt die Kette nicht. Trauen Sie ihren Zahlen nicht.
steer_impossible: "Unmögliche Einstellungen: Es gibt nichts zu zeigen."

listing_otherwise: sonst
listing_prints: "Die Ausgabe:"
listing_data: Die Daten dazu, als JSON
listing_moved: "angenommen: {{.Moves}} von {{.Steps}}"
listing_summary: "{{.Name}} Mittelwert {{.Mean}}, {{.Low}} bis {{.High}}"
listing_slope: Nach einem winzigen imaginären Schritt ist der Imaginärteil der Höhe die Steigung mal diesen Schritt.
