//! The classifier on made-up vectors, whose geometry is known. Real embeddings are in the
//! end-to-end tests.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use chrono::DateTime;

use super::*;
use crate::Language;
use crate::values::Clock;

const DIMENSIONS: usize = 64;
const NAMES: [&str; 3] = ["balance", "weather", "parcel"];

/// Near the axis of its subject, and otherwise as its text decides.
struct Said {
    text: String,
    vector: Vec<f32>,
}

fn said(subject: usize, text: &str) -> Said {
    let noise = |axis| {
        let mut hasher = DefaultHasher::new();
        (axis, text).hash(&mut hasher);
        ((hasher.finish() % 101) as f32 - 50.0) / 600.0
    };
    let mut vector: Vec<_> = (0..DIMENSIONS).map(noise).collect();
    vector[subject] += 1.0;
    Said {
        text: text.into(),
        vector,
    }
}

fn about(subject: usize, numbers: Range<u8>) -> Vec<Said> {
    let letter = |number| char::from(b'a' + number);
    let text = |number| format!("what about the {} {}", NAMES[subject % 3], letter(number));
    numbers.map(|number| said(subject, &text(number))).collect()
}

fn three_tools(examples: u8) -> Vec<Vec<Said>> {
    (0..3).map(|tool| about(tool, 0..examples)).collect()
}

fn train(tools: &[Vec<Said>], counterexamples: &[Said], precision: f64) -> Classifier {
    with_syllabus(tools, counterexamples, precision, |syllabus| {
        Classifier::train(syllabus).unwrap()
    })
}

fn with_syllabus<T>(
    tools: &[Vec<Said>],
    counterexamples: &[Said],
    precision: f64,
    act: impl Fn(&Syllabus<'_>) -> T,
) -> T {
    fn phrase(said: &Said) -> Phrase<'_> {
        Phrase {
            text: &said.text,
            vector: &said.vector,
        }
    }
    let summaries: Vec<_> = (0..3).map(|tool| said(tool, NAMES[tool])).collect();
    let tools = tools
        .iter()
        .enumerate()
        .map(|(position, examples)| ToolExamples {
            position,
            name: NAMES[position],
            summary: phrase(&summaries[position]),
            examples: examples.iter().map(phrase).collect(),
        });
    let syllabus = Syllabus {
        language: Language::English,
        precision,
        tools: tools.collect(),
        counterexamples: counterexamples.iter().map(phrase).collect(),
    };
    act(&syllabus)
}

fn scores<'c>(classifier: &'c Classifier, requests: &[Said]) -> Vec<Score<'c>> {
    let clock = Clock {
        now: DateTime::UNIX_EPOCH,
        timezone: chrono_tz::UTC,
    };
    let read = |said: &Said| Request::new(&said.text, Language::English, clock);
    let read: Vec<_> = requests.iter().map(read).collect();
    let vectors = requests.iter().map(|said| said.vector.as_slice());
    classifier.score(&read.iter().zip(vectors).collect::<Vec<_>>())
}

fn taken(classifier: &Classifier, request: Said) -> Result<&str, Abstention> {
    let score = scores(classifier, &[request]).remove(0);
    score.sure.map(|()| score.best)
}

fn warnings(classifier: &Classifier) -> Vec<String> {
    classifier
        .warnings()
        .map(|warning| warning.to_string())
        .collect()
}

#[test]
fn a_theme_of_any_size_takes_its_own_subjects_only() {
    for size in 1..=3 {
        let classifier = train(&three_tools(10)[..size], &[], 0.98);
        for subject in 0..6 {
            let expected = NAMES[..size].get(subject).copied();
            assert_eq!(
                taken(&classifier, about(subject, 20..21).remove(0)).ok(),
                expected
            );
        }
        assert_eq!(warnings(&classifier), [""; 0]);
    }
}

#[test]
fn examples_added_for_being_hard_do_not_set_the_threshold() {
    let fair_trials = |tools: &[Vec<Said>]| {
        with_syllabus(tools, &[], 0.98, |syllabus| {
            let course = Course::new(syllabus).unwrap();
            Rehearsal::run(&course).unwrap().fair_trials(&course).len()
        })
    };
    let mut learned = three_tools(10);
    for (tool, examples) in learned.iter_mut().enumerate() {
        let subjects = 10 * (tool + 1)..10 * (tool + 1) + 4;
        examples.extend(subjects.map(|subject| said(subject, &"x".repeat(subject))));
    }
    assert_eq!(fair_trials(&learned), fair_trials(&three_tools(10)));
    assert!(fair_trials(&three_tools(14)) > fair_trials(&three_tools(10)));
}

#[test]
fn a_request_between_two_tools_goes_to_neither() {
    let classifier = train(&three_tools(10), &[], 0.98);
    let mut both = said(0, "what about the balance weather");
    both.vector[1] += 1.0;
    assert!(matches!(
        taken(&classifier, both),
        Err(Abstention::Unsure { .. })
    ));
}

#[test]
fn the_threshold_rises_with_the_precision_and_with_confusion() {
    let threshold = |tools: &[_], precision| train(tools, &[], precision).threshold();
    let clear = three_tools(10);
    let thresholds = [0.5, 0.9, 0.98, 0.999, 1.0].map(|precision| threshold(&clear, precision));
    assert!(
        thresholds.is_sorted_by(|lower, higher| lower < higher),
        "{thresholds:?}"
    );
    assert!(thresholds[4] > 1.0);
    let confused = [about(0, 0..10), about(0, 10..20), about(2, 0..10)];
    assert!(threshold(&confused, 0.98) > thresholds[2]);
}

#[test]
fn a_taught_wording_decides_whatever_its_score() {
    let tools = [
        vec![said(0, "my money"), said(0, "both")],
        vec![said(1, "both"), said(1, "rain")],
    ];
    let classifier = train(&tools, &[said(1, "Rain!")], 1.0);
    assert_eq!(
        taken(&classifier, said(9, "Hello, MY money please")),
        Ok("balance")
    );
    assert_eq!(
        taken(&classifier, said(0, "both")),
        Err(Abstention::Contested)
    );
    assert_eq!(
        taken(&classifier, said(1, "rain")),
        Err(Abstention::Contested)
    );
    let warnings = warnings(&classifier).join("\n");
    for expected in [
        "tools[0].examples: `balance` has too few examples (2)",
        "tools[0].examples: the examples of `balance` and `weather` overlap: both have “both”",
        "tools[1].examples: “rain” is also a counterexample",
    ] {
        assert!(warnings.contains(expected), "{warnings}");
    }
}

#[test]
fn counterexamples_and_tools_with_no_examples_keep_their_neighbours_out() {
    let near = |text: &str| {
        let mut near = said(0, text);
        near.vector[1] += 0.4;
        near
    };
    let confidence = |tools: &[_], counterexamples: &[_]| {
        let classifier = train(tools, counterexamples, 0.98);
        scores(&classifier, &[near("what about the balance sheet")])[0].confidence
    };
    let alone = confidence(&[about(0, 0..10)], &[]);
    assert!(confidence(&[about(0, 0..10)], &[near("the balance sheet")]) < alone - 0.1);
    assert!(confidence(&[about(0, 0..10), Vec::new()], &[]) < alone);
}

#[test]
fn a_few_wrong_labels_are_set_aside_and_move_no_threshold() {
    let mut tools = three_tools(20);
    tools[0].extend(about(1, 20..22));
    tools[2].extend(about(0, 20..21));
    let classifier = train(&tools, &[], 0.98);
    let clean = train(&three_tools(21), &[], 0.98);
    assert!((classifier.threshold() - clean.threshold()).abs() < 0.015);
    assert_eq!(
        taken(&classifier, about(1, 23..24).remove(0)),
        Ok("weather")
    );
    let warnings = warnings(&classifier);
    let expected = "reads like `weather`, and not like the rest of `balance`";
    assert!(
        matches!(&warnings[..], [only] if only.contains(expected)),
        "{warnings:?}"
    );
}

#[test]
fn two_tools_on_one_subject_are_said_to_overlap_once() {
    let tools = [about(0, 0..10), about(0, 10..20), about(2, 0..10)];
    let warnings = warnings(&train(&tools, &[], 0.98));
    let is_expected = |warning: &String| {
        ["`balance`", "`weather`", "overlap"]
            .iter()
            .all(|part| warning.contains(part))
    };
    assert!(
        matches!(&warnings[..], [only] if is_expected(only)),
        "{warnings:?}"
    );
}

#[test]
fn a_translation_is_not_taken() {
    let classifier = train(&three_tools(10), &[], 0.9);
    for text in [
        "wie viel Geld habe ich auf dem Konto",
        "quel est le solde de mon compte",
        "我的余额是多少 ok",
    ] {
        assert_eq!(
            taken(&classifier, said(0, text)),
            Err(Abstention::OtherLanguage),
            "{text}"
        );
    }
    assert_eq!(
        taken(
            &classifier,
            said(0, "how much money is there in my account")
        ),
        Ok("balance")
    );
}

#[test]
fn scores_are_the_same_alone_in_a_batch_and_after_storage() {
    let classifier = train(&three_tools(10), &[], 0.98);
    let stored: Classifier =
        postcard::from_bytes(&postcard::to_stdvec(&classifier).unwrap()).unwrap();
    let requests: Vec<_> = (0..12)
        .flat_map(|subject| about(subject % 4, 0..25))
        .collect();
    for (request, batched) in requests.chunks(1).zip(scores(&stored, &requests)) {
        let alone = scores(&classifier, request).remove(0);
        assert_eq!((alone.best, alone.sure), (batched.best, batched.sure));
        assert!((alone.confidence - batched.confidence).abs() < 1e-4);
    }
}

#[test]
fn a_narrow_theme_learns_to_overlook_what_all_its_tools_vary_in() {
    let toned = |mut said: Said, tone: f32| {
        said.vector[10] += 1.0;
        said.vector[11] += tone;
        said
    };
    let tone = |(index, said)| toned(said, (index % 3) as f32 / 2.0 - 0.5);
    let tools = three_tools(24).into_iter();
    let tools: Vec<Vec<_>> = tools
        .map(|tool| tool.into_iter().enumerate().map(tone).collect())
        .collect();
    let classifier = train(&tools, &[], 0.98);
    assert_eq!(
        taken(&classifier, toned(about(1, 25..26).remove(0), 2.0)),
        Ok("weather")
    );
    assert!(taken(&classifier, toned(about(4, 25..26).remove(0), 0.0)).is_err());
}

#[test]
fn another_models_vector_is_not_scored() {
    let classifier = train(&three_tools(5), &[], 0.98);
    assert!(classifier.can_score(&[0.0; DIMENSIONS]));
    assert!(!classifier.can_score(&[0.5; 3]));
    assert!(!classifier.can_score(&[f32::NAN; DIMENSIONS]));
}
