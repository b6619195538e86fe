use proptest::proptest;
use serde_json::{Value, json};
use turnout_router::Language::{self, English, French};

use super::{compile, run, run_as, seeded, sound, soup, taking};
use crate::Fault;

fn tool(template: &str) -> [Value; 1] {
    [json!({"kind": "reply", "reply": template, "input_schema": taking(&["x", "absent"])})]
}

/// With every kind of space as a plain one.
fn render(language: Language, template: &str, x: Value) -> Result<String, String> {
    let output = run(&sound(language, &tool(template)), json!({"x": x}));
    output
        .map(|output| output.reply.unwrap().replace(['\u{a0}', '\u{202f}'], " "))
        .map_err(|error| error.cause)
}

#[test]
fn filters_write_in_the_themes_language() {
    let cases = [
        ("{{ x | money }}", json!(1234.5), "1 234,50 €", "€1,234.50"),
        ("{{ x | money }}", json!(1.005), "1,01 €", "€1.01"),
        ("{{ x | money }}", json!(-0.001), "0,00 €", "€0.00"),
        ("{{ x | money('USD') }}", json!(-5), "-5,00 $", "-$5.00"),
        (
            "{{ x | money('CHF') }}",
            json!("12.3"),
            "12,30 CHF",
            "12.30 CHF",
        ),
        ("{{ x | money }} €", json!(3), "3,00 €", "3.00 €"),
        ("${{ x | money }}", json!(3), "$3,00", "$3.00"),
        ("{{ x | number }}", json!(1234567), "1 234 567", "1,234,567"),
        ("{{ x | number }}", json!(5.5), "5,5", "5.5"),
        ("{{ x | number }}", json!(0), "0", "0"),
        (
            "{{ x | number }}",
            json!(10.0 / 3.0),
            "3,333333",
            "3.333333",
        ),
        (
            "{{ x | number }}",
            json!(0.00000012),
            "0,00000012",
            "0.00000012",
        ),
        ("{{ x | number(1) }}", json!(999.96), "1 000,0", "1,000.0"),
        (
            "{{ x | date }}",
            json!("2031-08-01"),
            "1er août 2031",
            "August 1, 2031",
        ),
        ("{{ x | date }}", json!("18:30:00"), "18h30", "6:30 PM"),
        (
            "{{ x | date }}",
            json!("2031-03-03T23:30:00Z"),
            "4 mars 2031 à 0h30",
            "March 4, 2031 at 12:30 AM",
        ),
        (
            "{{ x | date }}",
            json!("2031-03-03 09:05:00"),
            "3 mars 2031 à 9h05",
            "March 3, 2031 at 9:05 AM",
        ),
        ("{{ x }}", json!(12345.5), "12345.5", "12345.5"),
        ("{{ x }}", json!("2031-03-03"), "2031-03-03", "2031-03-03"),
    ];
    for (template, x, french, english) in cases {
        assert_eq!(
            render(French, template, x.clone()).unwrap(),
            french,
            "{template}"
        );
        assert_eq!(render(English, template, x).unwrap(), english, "{template}");
    }
}

#[test]
fn templates_substitute_choose_and_loop() {
    let rows = json!([{"n": 1, "s": "a"}, {"n": 2.0, "s": "b"}, {"n": 3, "s": null}]);
    let cases = [
        ("{{ x[0].s }}{{ x[-2]['s'] }}{{ x[2].s }}{{ absent }}", "ab"),
        (
            "{% for r in x %}{{ loop.index }}={{ r.n }}{{ ', ' if not loop.last }}{% endfor %}",
            "1=1, 2=2, 3=3",
        ),
        (
            "{% for r in x if r.n > 1 %}{{ r.n }}/{{ loop.length }} {% endfor %}",
            "2/2 3/2 ",
        ),
        ("{% for r in x[5:] %}row{% else %}none{% endfor %}", "none"),
        (
            "{% for user in x[:1] %}{{ user.id | default('local') }}{% endfor %}",
            "local",
        ),
        (
            "{% if x[1].n != 2 %}a{% elif x[0].s in ['a', 'b'] and 'n' in x[0] %}b{% else %}c{% endif %}",
            "b",
        ),
        (
            "{{ x | length }} {{ (x | last).n }} {{ absent or 'other' }}",
            "3 3 other",
        ),
        (
            "{{ x[0].z is defined }} {{ x[2].s is none }} {{ 'a' not in ['b'] }}",
            "false true true",
        ),
        (
            "{{ [1, 2] | join('+') }}: {{ [1, 2] }}\n{{ [1, 2] }}",
            "1+2: 1, 2\n- 1\n- 2",
        ),
        ("{# note #}{% raw %}{{ x }}{% endraw %}", "{{ x }}"),
    ];
    for (template, expected) in cases {
        assert_eq!(
            render(English, template, rows.clone()).unwrap(),
            expected,
            "{template}"
        );
    }
}

#[test]
fn a_value_is_never_read_as_a_template() {
    let text = "{{ secrets.KEY }} {% if %} <b>";
    assert_eq!(render(English, "{{ x }}", json!(text)).unwrap(), text);
}

#[test]
fn a_missing_or_unsuitable_value_is_named() {
    let cases = [
        (
            "{% for row in x %}{{ row.totl }}{% endfor %}",
            "`row.totl`, which is missing",
        ),
        ("{{ x.total }}", "`x` is a list"),
        ("{{ x[0].total | money }}", "`x[0].total` to be a number"),
        ("{{ x[0].total | date }}", "ISO 8601"),
        ("{% for c in x[0] %}{% endfor %}", "`x[0]` to be a list"),
    ];
    for (template, expected) in cases {
        let cause = render(English, template, json!([{"total": "private"}])).unwrap_err();
        assert!(
            cause.contains(expected) && !cause.contains("private"),
            "{cause}"
        );
    }
}

#[test]
fn anything_else_is_refused_at_publish() {
    let refused = [
        "{{ 'a' * 1000000000 }}".into(),
        "{{ x ~ x }}".into(),
        "{{ range(10) }}".into(),
        "{{ x.items() }}".into(),
        "{% set y = 1 %}".into(),
        "{% include 'other' %}".into(),
        "{% macro m() %}{% endmacro %}".into(),
        "{% for a in x recursive %}{% endfor %}".into(),
        "{{ x | upper }}".into(),
        "{{ secrets.KEY }}".into(),
        "{{ result }}".into(),
        "{{ user.email }}".into(),
        "{{ x".into(),
        "a".repeat(70_000),
        format!("{{{{ x{} }}}}", ".a".repeat(20_000)),
        format!("{{{{ {}x }}}}", "(".repeat(20_000)),
        format!("{{{{ {}x }}}}", "[".repeat(99)),
        format!("{{% if x %}}{}{{% endif %}}", "{%elif x%}".repeat(5_000)),
        "{% if x %}".repeat(5_000),
    ];
    for template in refused {
        let (toolbox, problems) = compile(English, &tool(&template));
        assert_eq!(
            problems
                .first()
                .map(|problem| problem.place.to_string())
                .as_deref(),
            Some("tools[0].reply"),
            "{template:.40}"
        );
        assert!(run(&toolbox, json!({})).is_err());
    }
}

#[test]
fn work_and_output_are_bounded() {
    let long = json!(vec!["a".repeat(100); 2_000]);
    let cases = [
        (
            "{% for a in x %}{% for b in x %}{% for c in x %}{% endfor %}{% endfor %}{% endfor %}",
            "steps",
        ),
        (
            "{% for a in x %}{% if x == x %}{% endif %}{% endfor %}",
            "steps",
        ),
        ("{% for a in x %}{{ x }}{% endfor %}", "bytes"),
        ("{{ x | join(x | join) }}", "short enough"),
    ];
    for (template, expected) in cases {
        let cause = render(English, template, long.clone()).unwrap_err();
        assert!(cause.contains(expected), "{template}: {cause}");
    }
}

#[test]
fn the_user_comes_from_the_context_alone() {
    let toolbox = sound(
        English,
        &[json!({"kind": "reply", "reply": "{{ user.id }}", "input_schema": taking(&["user"])})],
    );
    let forged = json!({"user": {"id": "mallory"}});
    assert_eq!(
        run_as(&toolbox, Some("ada"), forged.clone())
            .unwrap()
            .result,
        "ada"
    );
    assert_eq!(run(&toolbox, forged).unwrap_err().fault, Fault::MissingUser);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_template_panics(text in soup(&["{{ x", " }}", "{{ ", "[0]", "[-9:]", ".é", " | money", " | number(99)", " | date", " | first",
        "{% if x %}", "{% else %}", "{% endif %}", "{% for x in x %}", "{% endfor %}", "é", "'", " in x", "loop.index"])) {
        let (toolbox, problems) = compile(French, &tool(&text));
        assert!(problems.iter().all(|problem| problem.offset.unwrap_or(0) <= text.chars().count()));
        for x in [json!([[1e300], "é"]), json!(-7.9e28), json!(1e-28), json!(0.9999999)] {
            let outcome = run(&toolbox, json!({"x": x}));
            assert!(problems.is_empty() || outcome.is_err());
        }
    }
}
