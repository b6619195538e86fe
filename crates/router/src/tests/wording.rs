use chrono_tz::Europe::Paris;
use serde_json::json;

use super::{Theme, check, decide, now, schema};
use crate::Language::{English, French};
use crate::{Wording, gist};

#[test]
fn arguments_become_slots_where_they_stand() {
    let properties = json!({
        "montant": { "type": "number" },
        "frais": { "type": "number", "default": 0 },
        "devise": { "enum": ["USD", "JPY"], "synonyms": { "USD": ["dollars"] } },
        "jour": { "type": "string", "format": "date" },
        "motif": { "type": "string" },
    });
    check(
        r#"Bonjour, Convertis 30€ en dollars svp ! {"montant": 30.0, "devise": "USD", "frais": 0} => convertis {montant}€ en {devise}
           donne-moi (vite) le taux du 3 mars {"jour": "2031-03-03"} => donne moi \(vite\) le taux du {jour}
           vire vingt et un euros pour le Loyer {"montant": 21, "motif": "le loyer"} => vire {montant} euros pour {motif}
           convertis 30 euros en yens {"montant": 30, "devise": "JPY"} => -
           convertis 30 euros, oui 30 {"montant": 30} => -
           convertis 5 euros {"montant": 5, "frais": 5} => -"#,
        |row| {
            let (text, arguments) = row.split_at(row.find('{').unwrap());
            let arguments = serde_json::from_str(arguments).unwrap();
            let wording = Wording::of(
                text,
                &arguments,
                &schema(&properties),
                French,
                (now(), Paris),
            );
            wording.map_or("-".into(), |Wording { pattern, .. }| {
                let router = Theme::of("fr", &pattern, properties.clone()).router();
                assert!(decide(&router, text).is_match(), "{pattern}");
                pattern
            })
        },
    );
}

#[test]
fn no_slot_stands_beside_a_foreign_unit() {
    let schema = schema(&json!({ "n": { "type": "integer", "units": ["jours", "€"] } }));
    let arguments = json!({ "n": 3 }).as_object().unwrap().clone();
    let pattern = |language| {
        let (arguments, schema) = (&arguments, &schema);
        move |text: &str| {
            let wording = Wording::of(text, arguments, schema, language, (now(), Paris));
            wording.map_or("-".into(), |wording| wording.pattern)
        }
    };
    check(
        "pénalité pour 3 jours => pénalité pour {n} jours
         pénalité pour 3 svp => pénalité pour {n}
         compte 3 pour mon retard => compte {n} pour mon retard
         pénalité pour 3 semaines => -
         pénalité pour trois longues semaines => -
         pénalité pour 3h de retard => -
         pénalité de 3 % => -",
        pattern(French),
    );
    check(
        "a fine of €3 today => a fine of €{n} today
         a fine of $3 => -
         the fine for 3 weeks => -",
        pattern(English),
    );
}

#[test]
fn a_gist_leaves_out_case_accents_and_courtesy() {
    assert_eq!(
        gist("Salut, l’ÉTAT du compte svp ?", French),
        "l'etat du compte"
    );
    assert_eq!(gist("Merci !", French), "merci !");
}
