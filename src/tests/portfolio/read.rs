//! Tables of positions as people write them give the clean table's lines, or a message.

use crate::export::positions_csv;
use crate::portfolio::{Edit, Field, Portfolio, SAMPLES, holds_positions};
use crate::read::{self, Choices, File};
use crate::settings::{Notice, Outcome};
use crate::tests::support::offers;

fn file(text: &str) -> [File; 1] {
    [File { name: "positions.csv".into(), bytes: text.into() }]
}

fn read_with(text: &str, answers: &str) -> Outcome<Portfolio> {
    Ok(Portfolio::from_books(&read::books(&file(text), &Choices::default())?, &answers.parse()?)?)
}

/// Each line's kind, maturity, coupon, face, frequency, price and start.
fn lines(portfolio: &Portfolio) -> Vec<String> {
    portfolio
        .lines
        .iter()
        .map(|line| Field::ALL.map(|field| field.of(line))[..7].join(",").trim_end_matches(',').into())
        .collect()
}

fn read(text: &str) -> Vec<String> {
    lines(&read_with(text, "").unwrap())
}

fn refusal(text: &str) -> Notice {
    read_with(text, "").unwrap_err()
}

#[test]
fn a_desks_blotter_is_read() {
    let blotter = "Rates book, close of business\n\n\
        CUSIP\tDescription\tType\tPay/Rec\tCpn\tMaturity\tNotional ($mm)\tPrice\tEffective\n\
        91282CKQ3\tT 4 3/8 05/34\tNote\t\t4 3/8\t05/15/2034\t25\t105-04+\t\n\
        912797KJ5\tB 03/20/25\tBill\t\t\t03/20/2025\t(10)\t\t\n\
        \t5y5y SOFR\tSwap\tPay\t3.25%\t09/24/2034\t50\t\t09/24/2029\n\
        \t30y SOFR\tSwap\tRec\t3.1%\t30Y\t12.5\t\t\n\
        Total\t\t\t\t\t\t77.5\t\t\n";
    let expected = [
        "bond,2034-05-15,4.375,25000000,,105.140625",
        "bond,2025-03-20,0,-10000000",
        "swap,2034-09-24,3.25,-50000000,,,2029-09-24",
        "swap,30Y,3.1,12500000",
    ];
    assert_eq!(read(blotter), expected);
}

#[test]
fn an_actuarys_cash_flows_are_read() {
    let expected = ["cash,1Y,,1500000", "cash,1Y,,-2000000", "cash,2Y,,-2500000"];
    assert_eq!(read("Year,Assets (£000),Liabilities (£000)\n1,\"1,500\",\"2,000\"\n2,,\"2,500\"\n"), expected);
    assert_eq!(read("Year;Assets;Liabilities\n1;1.500.000,00;-2.000.000,00\n2;-;-2.500.000,00\n"), expected);
    assert_eq!(read("Year,1,2\nCash flow,-5,7\n"), ["cash,1Y,,-5", "cash,2Y,,7"]);
    assert_eq!(read("Projection month,Benefits\n6,10\n"), ["cash,0.5Y,,-10"]);
    assert_eq!(read("Year,Net cash flow\n2030,-10\n"), ["cash,2030-12-31,,-10"]);
}

#[test]
fn what_is_in_doubt_is_asked() {
    let cases = [
        ("Annuity liabilities\nYear,Amount\n1,10\n", "paid", "cash,1Y,,-10"),
        ("Maturity,Coupon,Face\n03/04/2030,4,100\n", "dmy", "bond,2030-04-03,4,100"),
        ("Maturity,Coupon,Face\n10Y,0.0425,100\n", "decimal", "bond,10Y,4.25,100"),
    ];
    for (table, answer, line) in cases {
        assert_eq!(offers(&refusal(table))[0], format!("positions={answer}"));
        assert_eq!(lines(&read_with(table, answer).unwrap()), [line]);
    }
}

#[test]
fn a_line_that_cannot_be_valued_is_named() {
    let table = "Name,Maturity,Coupon,Par,Callable,Ccy\nPlain,5Y,4,100,N,USD\nTII 1 3/4,10Y,1.75,100,N,USD\n\
        Agency,7Y,5,100,Y,USD\nBank,2Y,SOFR+50,100,,USD\nBund,9Y,2.5,100,,EUR\n";
    let portfolio = read_with(table, "").unwrap();
    assert_eq!(lines(&portfolio), ["bond,5Y,4,100"]);
    let whys: Vec<&str> = portfolio.unvalued.iter().map(|line| line.why.as_str()).collect();
    assert_eq!(whys, ["inflation-linked", "callable", "floating-rate", "in EUR"]);
    assert!(portfolio.unvalued[1].name.starts_with("Agency"));
}

#[test]
fn a_bad_cell_or_a_limit_is_named_with_its_row() {
    let head = "Maturity,Coupon,Face\n5Y,4,100\n";
    for (row, cause) in
        [("7Y,4,1OO", "an amount"), ("soon,4,100", "a date"), ("7Y,,100", "a coupon"), ("151Y,4,100", "150 years")]
    {
        let text = refusal(&format!("{head}{row}\n")).text;
        assert!(text.contains(cause) && text.contains("row 3"), "{text}");
    }
    let text = refusal(&format!("{head}{}", "7Y,4,100\n".repeat(100_000))).text;
    assert!(text.contains("100,000 lines") && text.contains("row 100002"), "{text}");
}

#[test]
fn the_clean_table_and_the_stored_form_read_back() {
    for sample in SAMPLES {
        let edit = |line, field, text: &str| Edit::Cell { line, field, text: text.into() };
        let portfolio = Portfolio::sample(sample.key).unwrap().edited(&edit(1, Field::Off, "off")).unwrap();
        let portfolio = portfolio.edited(&edit(2, Field::Name, "A \"long\" one, 5y")).unwrap();
        let mut csv = Vec::new();
        positions_csv(&portfolio, &mut csv).unwrap();
        assert_eq!(read_with(str::from_utf8(&csv).unwrap(), "").unwrap().fingerprint(), portfolio.fingerprint());
        assert_eq!(Portfolio::from_stored(&portfolio.to_stored()).unwrap(), portfolio);
    }
}

#[test]
fn a_portfolio_stored_in_format_1_opens_whole() {
    let stored = r#"{"version":1,"portfolio":{"name":"p.csv","lines":[{"name":"A","kind":"swap","maturity":"2034-05-15",
        "coupon":4.25,"face":-5e6,"frequency":1,"price":null,"start":2.0,"is_on":true}]}}"#;
    assert_eq!(lines(&Portfolio::from_stored(stored.as_bytes()).unwrap()), ["swap,2034-05-15,4.25,-5000000,1,,2Y"]);
}

#[test]
fn yields_are_not_taken_for_positions() {
    let holds = |text: &str| holds_positions(&read::books(&file(text), &Choices::default()).unwrap()[0]);
    assert!(!holds("date,tenor,rate\n2024-01-02,10Y,4\n") && !holds("date,maturity,par,zero\n2024-01-02,10,4,4.1\n"));
    assert!(holds("date,amount\n2030-01-02,4\n"));
}
