//! One made-up curve in the layouts that publishers and vendors use.

use super::support::{CURVE, csv, file, read, read_with, sheet};
use crate::read::Choices;

const DATES: [&str; 3] = ["2021-03-11", "2021-03-12", "2021-03-15"];
const YIELDS: [[&str; 3]; 3] = [["-0.07", "1.25", "2.5"], ["", "1.3", "2.57"], ["0.11", "1.28", "2.61"]];

/// `row` for each date, with `{n}` its number, `{day}` its day and `{0}` to `{2}` its yields.
fn wide(header: &str, row: &str) -> String {
    let rows = DATES.iter().zip(YIELDS).enumerate().map(|(n, (date, [short, middle, long]))| {
        let row = row.replace("{date}", date).replace("{day}", &date[8..]).replace("{n}", &n.to_string());
        row.replace("{0}", short).replace("{1}", middle).replace("{2}", long) + "\n"
    });
    format!("{header}\n{}", rows.collect::<String>())
}

/// `row` for each date and each of `tenors`, with `{y}` the yield.
fn long(header: &str, row: &str, tenors: [&str; 3]) -> String {
    let rows =
        tenors.iter().enumerate().map(|(i, tenor)| row.replace("{t}", tenor).replace("{y}", &format!("{{{i}}}")));
    wide(header, &rows.collect::<Vec<_>>().join("\n"))
}

fn assert_all_read(texts: &[String]) {
    let wrong = texts.iter().map(|text| (text, csv(read(&**text)))).filter(|(_, found)| found != CURVE);
    let wrong: String = wrong.map(|(text, found)| format!("\n{text}\ngave\n{found}\n")).collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn wide_tables() {
    let row = "{date},{0},{1},{2}";
    assert_all_read(&[
        wide("Date,USGG3M Index,US2YT=RR,GT10 Govt", row),
        wide("Dates,0.25,2,10", row),
        wide("Date,3,24,120", row),
        wide("Maturity in months\nDate,3,24,120", row),
        wide("Downloaded,2024-05-01\nSource,A bank\n\n2024-05-01,3M,2Y,10Y", row),
        wide("Series,a,b,c\nTitle,3 month bill,2 year bond,10 year bond\nTime format,P1D,P1D,P1D", row),
        wide("SERIES\nid,label\nAAA1,3-month\nAAA2,2-year\nAAA3,10-year\n\nOBSERVATIONS\ndate,AAA1,AAA2,AAA3", row),
        wide(",date,m3,y2,y10", "{n},{date} 16:00:00-05:00,{0},{1},{2}"),
        wide("Year,Month,Day,3M,2Y,10Y", "2021,3,{day},{0},{1},{2}"),
        wide(",yyyymmdd,3M,2Y,10Y", "{n},202103{day},{0},{1},{2}"),
        wide("3M,2Y,10Y,Weekday,Date", "{0},{1},{2},W{n},{date}"),
        wide("sep=;\nDate;3 mois;2 ans;10 ans", "{day} mars 2021;{0};{1};{2}").replace('.', ",").replace('-', "−"),
        wide("| Date | 3M | 2Y | 10Y |\n|---|---|---|---|", "| {date} | {0} | {1} | {2} |"),
        wide("Date   3 Mo  2 Yr  10 Yr", "{date}  {0}  {1}  {2}").replace("12    ", "12  NA  "),
        wide("3M 2Y 10Y", "{date} {0} {1} {2}").replace("12  ", "12 NaN "),
        wide("Date,3M,2Y,10Y", row) + "Average,0.02,1.28,2.56\n\n1) Provisional.\nSource: a bank, 2021\n",
        wide("Date,Policy rate,3M,2Y,10Y,10Y-2Y,10Y real", "{date},1,{0},{1},{2},1.2,0.4"),
        wide(",Swap,,,Government,,\nDate,3M,2Y,10Y,3M,2Y,10Y", "{date},3,4,5,{0},{1},{2}"),
        wide("Curve,Date,3M,2Y,10Y", "Forward,{date},3,4,5\nSpot,{date},{0},{1},{2}"),
        "Tenor,2021-03-15,2021-03-12,2021-03-11\n10Y,2.61,2.57,2.5\n2Y,1.28,1.3,1.25\n3M,0.11,,-0.07\n".into(),
        "freq,maturity\\time\t2021-03-11\t2021-03-12\t2021-03-15\nD,M3,EA\t-0.07\t:\t0.11\nD,Y2,EA\t1.25\t1.3\t1.28\n\
         D,Y10,EA\t2.5\t2.57\t2.61"
            .into(),
        "A title\nMaturity,11/03/2021,12/03/2021,15/03/2021\n0.25,-7bp,,11bp\n2,1.25%,1.3%,1.28%\n10,2.5,2.57,2.61"
            .into(),
        "USGG3M Index,,,USGG2YR Index,,,USGG10YR Index\nDate,PX_LAST,,Date,PX_LAST,,Date,PX_LAST\n\
         2021-03-11,-0.07%,,2021-03-11,1.25,,2021-03-15,2.61\n2021-03-15,0.11%,,2021-03-12,1.3,,2021-03-12,2.57\n\
         ,,,2021-03-15,1.28,,2021-03-11,2.5\n"
            .into(),
    ]);
}

#[test]
fn long_tables() {
    let labels = ["3M", "2Y", "10Y"];
    assert_all_read(&[
        long("CubeId;yields\nPublishingDate;2021-04-01 14:30\n\nDate;D0;Value", "{date};{t};{y}", ["3M", "2J", "10J"]),
        long("date,maturity,yield", "{date},{t},{y}", ["0.25", "2", "10"]),
        long("id,date,Term (months),rate,coupon", "{n},{date},{t},{y},4", ["3", "24", "120"]),
        long("realtime_start,date,series,value", "2024-01-01,{date},{t},{y}", ["DGS3MO", "DGS2", "DGS10"]),
        long("date,maturity,unit,value", "{date},{t},{y}", ["3,months", "2,years", "10,years"]),
        long("date,tenor,par,zero", "{date},{t},3.5,{y}", labels),
        long(
            "KEY,FREQ,TYPE,TIME_PERIOD,OBS_VALUE,OBS_STATUS,TIME_FORMAT,DECIMALS,UNIT,UNIT_MULT",
            "YC.SV_C_YM.SR_{t},B,SR_{t},{date},{y},A{n},P1D,6,PCPA,0\nYC.SV_C_YM.IF_{t},B,IF_{t},{date},4,A,P1D,6,\
            PCPA,0",
            labels,
        ),
        wide("date,tenor,value", "{date},3M,{0}\n,2Y,{1}\n,10Y,{2}"),
    ]);
}

#[test]
fn files_merge_and_a_lone_series_takes_its_maturity_from_a_title_or_its_name() {
    let files = [
        file("bill.csv", wide("3-month bills\nUnit: percent\nDATE,VALUE", "{date},{0}")),
        file("Government 2-Year Bond.csv", wide("Date,Close,Open,Change %", "{date},{1},9,0.1%")),
        file("a.csv", wide("Date,DGS10", "{date},{2}")),
        file("b.csv", wide("Date,DFII10", "{date},1.5")),
        file("prices.csv", wide("Date,CPI", "{date},250")),
    ];
    let dataset = crate::read::dataset(&files, &Choices::default());
    assert_eq!(csv(dataset.clone()), CURVE);
    let left_out: Vec<String> = dataset.unwrap().source.left_out.into_iter().map(|(label, _)| label).collect();
    assert_eq!(left_out, ["Open", "Change %", "DFII10", "CPI"]);
}

#[test]
fn curves_of_equal_standing_are_offered_by_name() {
    for text in [
        wide("Date,US 3M,US 2Y,US 10Y,DE 3M,DE 2Y,DE 10Y", "{date},3,4,5,{0},{1},{2}"),
        long("country,date,tenor,value", "US,{date},{t},4\nDE,{date},{t},{y}", ["3M", "2Y", "10Y"]),
    ] {
        let fixes = read(&*text).unwrap_err().fixes;
        assert_eq!(fixes.iter().map(|fix| fix.changes[0].value.to_lowercase()).collect::<Vec<_>>(), ["de", "us"]);
        assert_eq!(csv(read_with(text, sheet(&fixes[0].changes[0].value))), CURVE);
    }
}

#[test]
fn every_dropped_row_is_counted() {
    let text = format!("{CURVE}2021-03-15,0.11,1.28,2.61\ndate,3M,2Y,10Y\n2021-03-16,,NA,.\n2021-03-17\nThe end\n");
    let dropped = read(text).unwrap().source.dropped_rows;
    let dropped: Vec<_> = dropped.iter().map(|(reason, count)| (reason.as_str(), *count)).collect();
    let expected = [("exact duplicate", 1), ("no value", 2), ("note with no date", 1), ("repeated header", 1)];
    assert_eq!(dropped, expected);
}
