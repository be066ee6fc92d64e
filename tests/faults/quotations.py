"""Headings and marks of a quotation, written after the shapes that mail programs give them."""

A = "Ann <ann@example.org>"

# Each names a time and an address, says "wrote", or is a row of fields.
HEADINGS = {
    "no colon": f"On Thu, 17 Dec 2026 18:00:00 +0000 {A} wrote",
    "angle marks": f">>> {A} 12/17/2026 6:00 PM >>>",
    "date and address": f"2026-12-17 18:00 GMT+00:00 {A}:",
    "date and name": "2026-12-17 18:00 GMT+00:00 Ann Example",
    "three lines": "On Thursday, 17 December 2026 at 18:00, Ann of the Long Name\n"
    "<ann@example.org\n> wrote:",
    "Horde": f"Quoting {A}:",
    "address alone": f"{A}:",
    "Notes": "Ann Example/Sales/Acme\n17/12/2026 18:00\nTo\navalon\nSubject\nMy week",
    "French fields": f"De\xa0: {A}\nEnvoyé\xa0: jeudi 17 décembre 2026 18:00\nÀ\xa0: Avalon",
    "Czech banner": f"---------- Původní e-mail ----------\n"
    f"Od: {A}\nKomu: Avalon\nDatum: 17. 12. 2026 18:00",
    "Hungarian": f"{A} ezt írta (időpont: 2026. dec. 17., Cs, 18:00):",
    "Finnish": f"to 17. jouluk. 2026 klo 18.00 {A} kirjoitti:",
    "Turkish": f"{A}, 17 Ara 2026 Per, 18:00 tarihinde şunu\nyazdı:",
    "Vietnamese": f"Vào Th 5, 17 thg 12, 2026 vào lúc 18:00 {A} đã viết:",
    "Indonesian": "Pada tanggal Kam, 17 Des 2026 pukul 18.00 Ann menulis:",
    "Swahili": "Tarehe 17 Des 2026, saa 18:00, Ann aliandika:",
    "Ukrainian": "17 грудня 2026, 18:00, від Анна:",
    "Greek": "Στις Πέμ 17 Δεκ 2026 στις 6:00 μ.μ., ο χρήστης Άννα\nέγραψε:",
    "Hebrew": f"\u202bבתאריך יום ה׳, 17 בדצמ׳ 2026 ב-18:00 מאת \u202a{A}\u202c\u200f:\u202c",
    "Arabic figures": "في الخميس، ١٧ ديسمبر ٢٠٢٦ في ١٨:٠٠ كتبت آن:",
    "Persian": f"در تاریخ پنجشنبه ۲۶ آذر ۱۴۰۵ ساعت ۱۸:۰۰ {A} نوشت:",
    "Hindi fields": f"प्रेषक: {A}\nभेजा गया: 17 दिसंबर 2026 18:00\nप्रति: Avalon\nविषय: आदेश",
    "Thai": "เมื่อ พฤ. 17 ธ.ค. 2569 เวลา 18:00 แอน เขียนว่า:",
    "Japanese": f"2026年12月17日(木) 18:00 {A}:",
    "Japanese phone": "2026/12/17 18:00、アンのメール:",
    "Chinese": "在 2026年12月17日，下午6:00，安 写道：",
    "Chinese fields": f"------------------ 原始郵件 ------------------\n"
    f"寄件者：{A}\n時間：2026年12月17日 18:00\n主旨：命令",
    "Korean": "2026년 12월 17일 (목) 오후 6:00, 앤님이 작성:",
    "Korean fields": f"보낸 사람: {A}\n"
    "보낸 날짜: 2026년 12월 17일 목요일 오후 6:00\n받는 사람: Avalon",
    "full-width": "２０２６／１２／１７　１８：００　アン：",
    "framed": "---- Ann <ann@example.org> ati ku 17/12/2026 ----",
}
# Nothing in these says that an older mail follows.
SHAPELESS = {"a name": "Ann aliandika:", "a rule": "~~~~~~~~", "a banner": "=== Ujumbe asili ==="}
MARKS = ["", "\t", "> ", ">", ">> ", "| ", "＞", "» ", ": ", "Ann> "]


def quoted(text, mark):
    return "".join(f"{mark}{line}\n" for line in text.splitlines())
