use serde_json::json;

use super::{Theme, call, check, decide, decide_with, now};
use crate::{Language, Options, canonical, is_plain_no, is_plain_yes};

const FRENCH: &str = r#"
language = "fr"
fragments = { montre = "(montre moi|quel[le] est|affiche)", article = "(le|la|l')", demande = "[<montre>] [<article>]" }
tools.solde = {}
tools.alertes = { actives = { type = "boolean" } }
tools.remise = { prix = { type = "number", minimum = 0, required = true }, taux = { type = "number", default = 10 } }
tools.acheter = { quantite = { type = "number" }, objet = { type = "string" } }
tools.memo = { texte = { type = "string", maxLength = 60 } }
tools.colis = { code = { type = "string", pattern = "^[A-Z]{3}-[0-9]+$" } }
tools.table = { jour = { type = "string", format = "date" }, heure = { type = "string", format = "time" }, couverts = { type = "integer" } }
tools.ecrire = { message = { type = "string" }, qui = { type = "string" } }
tools.sigle = {}
rules = [
  { tool = "solde", patterns = ["<demande> (solde|état) [du|de mon] compte ?"] },
  { tool = "alertes", patterns = ["[ré]activ(e|er|ez) [les] alerte[s]"], arguments = { actives = true } },
  { tool = "alertes", patterns = ["désactiv(e|er|ez) [les] alerte[s]"], arguments = { actives = false } },
  { tool = "remise", patterns = ["remise [de {taux} %] sur {prix} [euro[s]|€]"] },
  { tool = "acheter", patterns = ["achète [{quantite}] {objet} [pour le bureau]"] },
  { tool = "memo", patterns = ["mémo [:] {texte}", "{texte} en mémo"] },
  { tool = "colis", patterns = ["où en est {code}"] },
  { tool = "table", patterns = ["table {jour} [à] {heure} [{couverts} couverts]", "table à {heure} {jour}"] },
  { tool = "ecrire", patterns = ["écris {message} à {qui}"] },
  { tool = "sigle", patterns = ["Où est le CE"], exact = true },
]"#;

const ENGLISH: &str = r#"
language = "en"
tools.balance = {}
tools.add = { a = { type = "number" }, b = { type = "number" } }
tools.todo = { task = { type = "string" }, day = { type = "string", format = "date" } }
tools.paint = { colour = { enum = ["red", "dark_red", "blue"], synonyms = { blue = ["navy", "sky blue"] } } }
tools.invite = { who = { type = "string", format = "email" } }
tools.translate = { words = { type = "string" } }
tools.meet = { day = { type = "string", format = "date" }, time = { type = "string", format = "time" } }
rules = [
  { tool = "balance", patterns = ["[what's|what is|show [me]] my [account] balance", "e[-]statement[s]"] },
  { tool = "add", patterns = ["add {a} and {b}", "{a} + {b}"] },
  { tool = "todo", patterns = ["remind me to {task} [{day}]"] },
  { tool = "paint", patterns = ["paint it {colour}"] },
  { tool = "invite", patterns = ["invite {who}"] },
  { tool = "translate", patterns = ["{words} in French"] },
  { tool = "meet", patterns = ["meet {day} at {time}", "meet at {time} {day}"] },
]"#;

#[track_caller]
fn check_calls(theme: &str, table: &str) {
    let router = Theme::parse(theme).router();
    check(table, |text| call(&router, text));
}

#[test]
fn case_accents_hyphens_and_courtesy_do_not_matter() {
    check_calls(
        FRENCH,
        "
        solde compte => solde
        SOLDE    DU COMPTE ?! => solde
        Bonsoir, montre-moi l’état de mon compte, s’il vous plaît. Merci ! => solde
        bjr quel est le solde du compte stp 🙏🏽 => solde
        Pourriez-vous désactiver les alertes ? => alertes actives=false
        l'e\u{301}tat\u{202f}du\u{a0}compte => solde
        \u{feff}« l´etat du compte » => solde
        reactivez alerte => alertes actives=true
        Où est le CE ? => sigle
        ou est le CE => -
        Où est le ce => -",
    );
    check_calls(
        ENGLISH,
        "
        What’s my balance? => balance
        hi there, could you please show me my account-balance, thanks! => balance
        e-statements => balance
        estatement pls => balance",
    );
}

#[test]
fn a_pattern_covers_the_whole_request_in_whole_words() {
    check_calls(
        FRENCH,
        "
        n'affiche pas le solde du compte => -
        solde du compte et vire tout => -
        solde du compteur => -
        le solde du compte de Paul => -
        inactive les alertes => -
        ré active les alertes => -
        bonjour => -
        ? => -
        mémoire pleine => -
        où en est la réunion => -
        où en est XYZ-42b => -
        où en est XYZ-42 ? => colis code=XYZ-42",
    );
    check_calls(
        ENGLISH,
        "
        don't show my balance => -
        my balance sheet => -
        my balances => -
        no thanks, my balance => -",
    );
}

#[test]
fn politeness_set_apart_is_not_free_text() {
    check_calls(
        FRENCH,
        "
        mémo Dune ? merci d'avance => memo texte=Dune
        mémo Dune ? Bonne journée => memo texte=Dune
        mémo Dune. Merci et bonne journée, cordialement. => memo texte=Dune
        mémo Dune stp 😊 => memo texte=Dune
        mémo Dune svp, merci => memo texte=Dune
        mémo Dune s'il vous plaît ? Merci ! => memo texte=Dune
        mémo Dune ! 👍🏽📚 => memo texte=Dune
        mémo Dune ? :-) => memo texte=Dune
        mémo « Dune » ? Merci 🙏 => memo texte=« Dune »
        mémo dire merci ! Merci ! => memo texte=dire merci
        mémo dire bonjour, merci => memo texte=dire bonjour, merci
        mémo dire au revoir. => memo texte=dire au revoir
        mémo \"Fini ? Merci\" => memo texte=\"Fini ? Merci\"
        mémo Fini. Merci à Zoé => memo texte=Fini. Merci à Zoé
        mémo ouvrir site.hello => memo texte=ouvrir site.hello
        mémo Dune 😊 => memo texte=Dune 😊
        mémo : 😊 => memo texte=😊
        mémo : merci => memo texte=merci",
    );
    check_calls(
        ENGLISH,
        "
        remind me to call Ann. Thanks in advance! => todo task=call Ann
        remind me to call Ann please :) => todo task=call Ann
        remind me to call Ann! Thanks, have a nice day 🙂 => todo task=call Ann
        remind me to say please and thank you => todo task=say please and thank you",
    );
}

#[test]
fn free_text_stays_as_typed() {
    check_calls(
        FRENCH,
        "
        Mémo : Appeler Zoé à l'École (bât. B) => memo texte=Appeler Zoé à l'École (bât. B)
        mémo rendez-vous chez le véto, s'il te plaît ! => memo texte=rendez-vous chez le véto
        mémo: dire merci => memo texte=dire merci
        mémo bonjour à tous svp => memo texte=bonjour à tous
        mémo \"oui ?\" => memo texte=\"oui ?\"
        mémo je t'❤️ => memo texte=je t'❤️
        mémo -5 °C dehors... => memo texte=-5 °C dehors
        Salut, pain frais en mémo => memo texte=pain frais
        mémo => -
        mémo : ? => -
        mémo une phrase bien trop longue pour les soixante caractères que le schéma permet => -",
    );
    check_calls(
        ENGLISH,
        "
        remind me to say please to Ann, please. => todo task=say please to Ann
        thank you in French => translate words=thank you
        would you marry me in French? => translate words=would you marry me",
    );
}

#[test]
fn the_most_literal_fit_wins_and_a_tie_is_no_match() {
    check_calls(
        FRENCH,
        "
        achète du thé pour le bureau => acheter objet=du thé
        achète trois stylos => acheter objet=stylos; quantite=3
        achète 7up => acheter objet=7up
        achète 1/2 baguette => acheter objet=1/2 baguette
        écris j'arrive à Léa => ecrire message=j'arrive; qui=Léa
        écris on se voit à Lyon à Léa => -",
    );
    check_calls(
        ENGLISH,
        "remind me to call Bob tomorrow => todo day=2031-01-16; task=call Bob",
    );
}

#[test]
fn slots_are_typed_and_the_whole_schema_holds() {
    check_calls(
        FRENCH,
        "
        remise sur 80€ => remise prix=80; taux=10
        remise de 12,5% sur 1 299,90 euros => remise prix=1299.9; taux=12.5
        remise sur -80 euros => -
        remise sur plein d'euros => -
        table demain soir à 8h => table heure=20:00:00; jour=2031-01-16
        table à 8h demain soir => table heure=20:00:00; jour=2031-01-16
        table à huit heures ce soir => table heure=20:00:00; jour=2031-01-15
        table le 2 févr. à midi deux couverts => table couverts=2; heure=12:00:00; jour=2031-02-02
        table vendredi 20h 12 couverts => table couverts=12; heure=20:00:00; jour=2031-01-17
        table vendredi 20h30 2,5 couverts => -",
    );
    check_calls(
        ENGLISH,
        "
        add twenty and five => add a=20; b=5
        add 1,200.50 and -3 => add a=1200.5; b=-3
        -2+3 => add a=-2; b=3
        - 2 + 3 => -
        paint it Dark Red => paint colour=dark_red
        paint it sky-blue => paint colour=blue
        paint it green => -
        invite Jo-Ann.Lee+x@mail.example.org. => invite who=Jo-Ann.Lee+x@mail.example.org
        invite jo@home => -
        meet March 3rd at 6:30pm => meet day=2031-03-03; time=18:30:00
        meet at 8 tonight => meet day=2031-01-15; time=20:00:00
        meet at 9 tomorrow morning => meet day=2031-01-16; time=09:00:00
        meet tomorrow at 8 => -",
    );
}

#[test]
fn the_first_rule_that_fits_wins() {
    check_calls(
        r#"
        tools = { small = { n = { type = "integer", maximum = 9 } }, any = { what = { type = "string" } }, late = {} }
        rules = [
          { tool = "small", patterns = ["open {n}"] },
          { tool = "any", patterns = ["open {what}"] },
          { tool = "late", patterns = ["open the door"] },
        ]"#,
        "open 3 => small n=3
         open 30 => any what=30
         open the door => any what=the door",
    );
}

#[test]
fn other_languages_match_as_plain_words() {
    let router = Theme::of("de", "größe {n}|天气", json!({ "n": { "type": "number" } })).router();
    check(
        "GRÖSSE 2,5 => t n=2.5
         größe two => -
         größe 1.234 => -
         天气？ => t",
        |text| call(&router, text),
    );
}

#[test]
fn a_decision_is_written_as_the_api_shows_it() {
    let decision = decide(
        &Theme::parse(FRENCH).router(),
        "Bonjour, REMISE  sur 80 € !",
    );
    assert_eq!(
        json!(decision),
        json!({ "decision": "MATCH", "llm_required": false, "stage": "rule", "tool": "remise",
                "matched": "REMISE sur 80 €", "arguments": { "prix": 80, "taux": 10 } })
    );
}

#[test]
fn an_explanation_says_why_the_nearest_rule_lost() {
    let router = Theme::parse(FRENCH).router();
    let options = Options {
        explain: true,
        ..Options::at(now())
    };
    let explain = |text: &str| decide_with(&router, text, &options).explanation.unwrap();
    check(
        r#"solde du compte de Paul => it covers "solde du compte", but not "de Paul"
           où en est Paul => after "où en est" it expects a text that fits its `pattern` for {code}, but finds "Paul"
           remise sur -80 => it fits, but the arguments are not valid: prix: -80 is less than the minimum of 0
           écris a à b à c => it fits in several ways that give different values"#,
        |text| explain(text).near[0].reason.clone(),
    );
    assert_eq!(
        json!(explain("mémo : thé").slots),
        json!([{ "name": "texte", "text": "thé", "start": 7, "end": 10 }])
    );
}

#[test]
fn the_canonical_form_keeps_case_and_accents() {
    assert_eq!(
        canonical(" L’E\u{301}te\u{301}\t\n a\u{a0}\u{200b}Nice\0"),
        "L'Été a Nice"
    );
}

#[test]
fn only_a_plain_answer_is_a_yes_or_a_no() {
    let answer = |language| {
        move |text: &str| match (is_plain_yes(text, language), is_plain_no(text, language)) {
            (true, false) => "yes".into(),
            (false, true) => "no".into(),
            (false, false) => "-".into(),
            (true, true) => "both".into(),
        }
    };
    check(
        "
        oui => yes
        Oui, merci ! => yes
        OK => yes
        Je confirme. => yes
        d’accord, vas-y stp => yes
        oui oui c'est bien ça 👍🏽 => yes
        ok pour moi => yes
        non merci => no
        Non, laisse tomber => no
        oui mais demain => -
        oui pour 3 => -
        je ne confirme pas => -
        bien sûr que non => -
        ok ? => -
        oui non => -
        merci => -
        ... => -",
        answer(Language::French),
    );
    check(
        "
        Yes please => yes
        ok, go ahead, thanks => yes
        please do => yes
        no thanks => no
        don't do it => no
        please do not => no
        yes but make it 5 => -
        not ok => -
        no problem => -
        oui => -",
        answer(Language::English),
    );
}
