# French. Model-written from en.yaml, which says what each message is for; no native speaker has checked it.
# The reader is vous. Walker: marcheur. Pile: tas. Hill: colline. Nudge: amplitude.
# The space before a colon is a no-break one. No label follows de, which would have to elide before a vowel.

range: "{{.Low}} à {{.High}}"
value_true: vrai
value_false: faux

frame_skip: Aller au contenu
frame_site: Site
frame_draft: Brouillon
frame_date: "{{.Day}}/{{.Month}}/{{.Year}}"
frame_tags: Mots-clés
frame_contents: Sommaire
frame_pages:
  one: "{{.Count}} page"
  other: "{{.Count}} pages"
frame_neighbours: Pages précédente et suivante
frame_previous: Précédent
frame_next: Suivant
frame_colophon: Réalisé avec wander, qui calcule les résultats à la construction du site, à partir de chaînes à graine fixée.
lost_text: Le marcheur a proposé cette adresse et n’y a trouvé aucune hauteur. Comme le veut la règle, il retourne là où il était.
lost_home: Aller à l’accueil

callout_note: Remarque
callout_tip: Astuce
callout_important: Important
callout_warning: Avertissement
callout_caution: Attention
markdown_table: Tableau
markdown_formula: Formule
figure_number: "Figure {{.Number}}"
title_site: Leçons
title_tags: Mots-clés
title_lost: Page introuvable

ask_name: "Question {{.Number}}"
ask_title: Votre pronostic
ask_place: "{{.Number}} sur {{.Total}}"
ask_right: Exact.
ask_wrong: Pas tout à fait.
ask_answer: Réponse
ask_check: Vérifier
ask_show: Voir la réponse
ask_unread: "Saisissez un nombre, par exemple {{.Example}}."
ask_margin: "Toute valeur de {{.Low}} à {{.High}} convient."
ask_restart: Recommencer

steer_name: Réglages à essayer
steer_reset: Rétablir

script_tally:
  one: "{{.Count}} réponse sur {{.Total}}"
  other: "{{.Count}} réponses sur {{.Total}}"
script_score:
  one: "Réponses : {{.Answered}} sur {{.Total}}, dont {{.Count}} juste"
  other: "Réponses : {{.Answered}} sur {{.Total}}, dont {{.Count}} justes"
script_first: Votre premier pronostic
script_first_typed: "Votre premier pronostic : {{.Call}}"
script_copy: Copier
script_copied: Copié
script_selected: Sélectionné
script_loading: Chargement…
script_failed: Échec du chargement. Touchez pour réessayer.
script_chart: Graphique. Les flèches gauche et droite en lisent les valeurs.
script_tip: "{{.Label}} : {{.Value}}"
script_leap: "+{{.Count}}"
script_leap_name: "Avancer de {{.Count}} pas"

chart_moved_alt: "{{.Y}} selon {{.X}}. Les valeurs suivent le graphique."
figure_range: "Intervalle central à {{.Level}}"
figure_mean: Moyenne
figure_step: Pas
figure_accept: Taux d’acceptation
figure_has: "{{.Amount}} pour {{.Value}}"
figure_truth:
  one: Vraie valeur
  other: Vraies valeurs
figure_beyond: "Au-delà de l’axe : {{.Share}}"
figure_grid:
  one: "{{.Count}} point de grille"
  other: "{{.Count}} points de grille"
figure_told: "{{.Label}} : {{.Value}}"
figure_diverged: "{{.Label}} (divergence)"
figure_divergences:
  one: "{{.Count}} divergence"
  other: "{{.Count}} divergences"
figure_some_divergences: "{{.Shown}} divergences sur {{.Count}}"
figure_median: Médiane
figure_mean_alt: "Moyenne {{.Value}}, intervalle central à {{.Level}} de {{.Range}}."
figure_median_alt: "Médiane {{.Value}}, intervalle central à {{.Level}} de {{.Range}}."
figure_data: Observations
figure_divergences_alt:
  one: "{{.Count}} pas a divergé."
  other: "{{.Count}} pas ont divergé."
figure_told_alt: "{{.Label}} : {{.Value}}."
histogram_share: Part
histogram_share_of_steps: Part des pas
histogram_pile: Le tas
histogram_exact: Solution exacte
histogram_named: "{{.Label}} ({{.Name}})"
histogram_alt: "Histogramme : {{.Label}}."
histogram_values_alt: "Histogramme pour {{.Label}} : {{.Values}}."
histogram_other_alt: "Également tracé : {{.Name}}."
histogram_prior: Loi a priori
histogram_prior_beyond: "Loi a priori au-delà de l’axe : {{.Share}}"
trace_walker: "Marcheur {{.Number}}"
trace_burn:
  one: Premier pas, écarté
  other: "{{.Count}} premiers pas, écartés"
trace_alt: "Trace sur {{.Count}} pas : {{.Label}}."
trace_walker_alt: "Le marcheur {{.Number}} va de {{.First}} à {{.Last}}, sur une plage de {{.Range}}."
curve_axis: Hauteur (sommet = 1)
curve_height: Hauteur
curve_peak: "Le sommet, en {{.Value}}"
curve_visits: "{{.Count}} des visites"
curve_alt: "La hauteur selon {{.Label}}, de {{.Range}} : elle culmine vers {{.Peak}}."
curve_visits_alt: "Les visites du marcheur vont de {{.Range}}."
islands_sizes: "{{.Sizes}}, sous chaque île"
islands_alt:
  one: "Une île. {{.Sizes}} par {{.Label}} : {{.Values}}."
  other: "Une rangée de {{.Count}} îles. {{.Sizes}} par {{.Label}} : {{.Values}}."
walk_axis: Nombre de visites
walk_steps: Visites
walk_from: Position
walk_proposal: Proposition
walk_ratio: Rapport
walk_random: Tirage
walk_verdict: Verdict
walk_ready: Prêt. Faites un pas.
walk_no_height: "Reste : là-bas, la hauteur est nulle."
walk_uphill: "Avance : le rapport vaut 1 ou plus."
walk_under: "Avance : tirage inférieur au rapport."
walk_over: "Reste : tirage supérieur au rapport."
walk_corrected: Le rapport de ce marcheur réglé tient aussi compte de sa façon de proposer
walk_pile_alt: "Le tas après le pas {{.Step}}."
walk_tallest_alt: "Sa plus haute barre, en {{.Value}}, en compte {{.Count}}."
walk_sea: Mer
walk_at_sea: "Reste : là-bas, il n’y a que la mer."
walk_momentum: Le rapport tient aussi compte de l’élan du marcheur
walk_diverged: "Divergence : le trajet a quitté la colline."
walk_gibbs: "Avance : Gibbs ne refuse jamais."
walk_nuts: NUTS tire un point de son trajet.
scatter_first: Premier pas
scatter_shown: "{{.Shown}} points affichés sur {{.Count}}"
scatter_alt:
  one: "{{.Y}}, de {{.YRange}}, selon {{.X}}, de {{.XRange}} : {{.Count}} point."
  other: "{{.Y}}, de {{.YRange}}, selon {{.X}}, de {{.XRange}} : {{.Count}} points."
scatter_truth_alt: "{{.Name}} : {{.X}} et {{.Y}}."
scatter_joined: "{{.Shown}} positions reliées sur {{.Count}}"
sweep_nudge: Amplitude
sweep_steps: Nombre de pas
sweep_burn: Nombre de pas écartés
sweep_seed: Graine
sweep_mean: Moyenne du tas
sweep_dropped: Début, écarté
predict_span: "{{.Label}} : {{.Range}}"
predict_outside: Hors des données, qui ne couvrent que
predict_within: Dans l’étendue des données
predict_undefined: Aucune valeur ici
predict_thinned: "D’après {{.Shown}} des {{.Count}} pas conservés"
band_known: Étendue des données
band_alt: "L’intervalle central à {{.Level}} pour {{.Y}}, selon {{.X}}."
band_at_alt: "En {{.Value}}, il va de {{.Range}}."
band_lines:
  one: "{{.Count}} tirage"
  other: "{{.Count}} tirages"
band_others: "Les points diffèrent aussi par : {{.Labels}}"
band_data_alt:
  one: "Le seul point observé se trouve en {{.Value}}."
  other: "Les {{.Count}} points observés vont de {{.Range}}."
forest_centre: "{{.Value}} ({{.Range}})"
forest_shown: "{{.Shown}} lignes affichées sur {{.Count}}"
forest_alt:
  one: "Graphique en forêt de {{.Count}} ligne, avec son intervalle central à {{.Level}}."
  other: "Graphique en forêt de {{.Count}} lignes, chacune avec son intervalle central à {{.Level}}."
forest_row_alt: "{{.Name}}. {{.Numbers}}."
pairs_shown: "{{.Shown}} inconnues affichées sur {{.Count}}"
pairs_alt: "{{.Count}} inconnues, croisées deux à deux."
pairs_correlation_alt: "{{.X}} et {{.Y}} ont une corrélation de {{.Value}}."
pairs_each_alt: "Le tas pour {{.Label}}."
acf_lag: Décalage, en pas
acf_value: Autocorrélation
acf_axis: "Autocorrélation : {{.Label}}"
acf_alt: "Autocorrélation pour {{.Label}}, jusqu’au décalage {{.Count}}."
acf_name_alt: "Pour {{.Name}}."
acf_lag_alt: "Au décalage {{.Lag}}, elle vaut {{.Value}}."
replicas_all: Simulations
replicas_sets:
  one: "{{.Count}} jeu simulé"
  other: "{{.Count}} jeux simulés"
replicas_share: Part des jeux simulés
replicas_rows: Part des lignes
replicas_density: Densité
replicas_above: "{{.Share}} des jeux atteignent ou dépassent cette valeur"
replicas_above_alt: "{{.Name}} : {{.Value}}. {{.Share}} des jeux simulés atteignent ou dépassent cette valeur."
replicas_alt: "{{.Label}}, dans les observations et dans {{.Count}} jeux simulés. Les valeurs observées vont de {{.Range}}, avec une moyenne de {{.Mean}}. Les jeux ont des moyennes de {{.Means}}, des minimums de {{.Lows}} et des maximums de {{.Highs}}."
contour_height: "Contours : {{.Shares}} de la colline"
contour_pile: "Contours : {{.Shares}} du tas"
contour_on: "{{.Label}} (contour à {{.Share}})"
contour_start: Départ
contour_refused: Refusé
contour_metropolis: Ce saut
contour_gibbs: Une inconnue à la fois
contour_hmc: Trajet saute-mouton
contour_nuts: Trajet saute-mouton
contour_height_alt: "Contours de la hauteur selon {{.X}} et {{.Y}}."
contour_pile_alt: "Contours du tas pour {{.X}} et {{.Y}}."
contour_region_alt: "Celui qui renferme {{.Share}} s’étend de {{.XRange}} pour {{.X}}, et de {{.YRange}} pour {{.Y}}."
contour_way_alt: "En {{.Count}} pas, le marcheur va de {{.FromX}} et {{.FromY}} à {{.ToX}} et {{.ToY}}. Déplacements : {{.Moves}}."
player_step: Un pas
player_play: Lancer
player_run: Lancer
player_pause: Pause
player_end: Fin
player_reset: Début
player_drop: Écarter le début

table_data: "Données du modèle {{.Model}}"
table_summary: "Résumé de la chaîne {{.Chain}}"
table_unknown: Inconnue
table_mean: Moy.
table_median: "médiane {{.Value}}"
table_range: "Intervalle à {{.Level}}"
table_ess: ESS
table_rhat: R-hat
table_rows: "{{.Count}} lignes en tout."
table_first_rows:
  one: "La première ligne sur {{.All}}."
  other: "Les {{.Count}} premières lignes sur {{.All}}."
table_first_unknowns:
  one: "La première inconnue sur {{.All}}. Sur l’ensemble, le plus petit ESS vaut {{.ESS}} et le plus grand R-hat {{.Rhat}}."
  other: "Les {{.Count}} premières inconnues sur {{.All}}. Sur l’ensemble, le plus petit ESS vaut {{.ESS}} et le plus grand R-hat {{.Rhat}}."

steer_rows: Lignes de données
steer_seed: Graine
steer_steps: Nombre de pas
steer_burn: Nombre de pas écartés
steer_method: Méthode
steer_step_size: Taille du pas
steer_leapfrogs: Nombre de sauts
steer_nudge: Amplitude
steer_nudge_of: "Amplitude pour {{.Label}}"
steer_start: Départ
steer_start_of: "Départ pour {{.Label}}"
steer_unmixed: "Ainsi réglée, la chaîne mélange mal : ses chiffres ne sont pas fiables."
steer_impossible: "Ces réglages sont impossibles : il n’y a rien à montrer."

listing_otherwise: sinon
listing_prints: "Il affiche :"
listing_data: Ses données, en JSON
listing_moved: "déplacements : {{.Moves}} sur {{.Steps}}"
listing_summary: "{{.Name}} moyenne {{.Mean}}, de {{.Low}} à {{.High}}"
listing_slope: Après un minuscule pas imaginaire, la partie imaginaire de la hauteur vaut la pente fois ce pas.
