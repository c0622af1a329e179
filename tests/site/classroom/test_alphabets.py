import pytest

from rollbank_site.classroom.roster import read_roster
from rollbank_site.classroom.sheet import decode, ways_to_read

LISTS = [
    ("cp1252", "Zoë Müller,José García,Chloé Dubois,Sam Lee,Siobhán Ní Bhriain"),
    ("cp1252", "Søren Kjær,Åsa Berg,Bjørn Dahl,Märta Sjö"),
    ("cp1252", "François Lefèvre,Hélène Roy,Anaïs Noël,Jérôme Côté"),
    ("cp1252", "João Simões,Inês Conceição,Tomás Araújo"),
    ("cp1252", "Íñigo Muñoz,María Peña,Ángel Ruiz"),
    ("cp1252", "Þórður Jónsson,Guðrún Ýr,Sigríður Ása"),
    ("cp1252", "Niccolò Rossi,Noè Galli,Giosuè Cantù"),
    ("cp1252", "Zoë,Sam,Ben"),
    ("cp1250", "Łukasz Wiśniewski,Małgorzata Dąbrowska,Paweł Żak,Anna Wójcik"),
    ("cp1250", "Jiří Dvořák,Tomáš Černý,Kateřina Němcová,Eliška Růžičková"),
    ("cp1250", "Szőke Gergő,Kovács Zsófia,Szűcs Bálint,Tóth Enikő"),
    ("cp1250", "Ivan Kovačić,Đuro Marić,Željka Šarić"),
    ("cp1250", "Ştefan Ţurcanu,Mădălina Popa,Ionuţ Bălan"),
    ("cp1250", "Ľubomír Kováč,Soňa Ďuricová,Matúš Šťastný"),
    ("cp1251", "Иван Петров,Мария Смирнова,Алёна Кузнецова,Дмитрий Попов"),
    ("cp1251", "Олексій Шевченко,Софія Їжак,Євген Бойко"),
    ("cp1251", "Георги Иванов,Цветелина Петрова"),
    ("cp1251", "Ђорђе Јовановић,Љиљана Илић"),
    ("cp1251", "Анна,Олег,Вера"),
    ("cp1253", "Γιώργος Παπαδόπουλος,Μαρία Νικολάου,Ελένη Δημητρίου,Άννα Βλάχου"),
    ("cp1253", "ΓΙΩΡΓΟΣ ΠΑΠΑΣ,ΜΑΡΙΑ ΝΙΚΟΛΑΟΥ,ΚΩΣΤΑΣ ΒΛΑΧΟΣ"),
    ("cp1253", "Νίκος,Ελένη,Σοφία"),
    ("cp1254", "Ayşe Yılmaz,Çağla Öztürk,İbrahim Şahin,Gökhan Doğan"),
    ("cp1254", "Barış,Tuğçe,Işıl,Ömer"),
    ("cp1257", "Jānis Bērziņš,Līga Kalniņa,Mārtiņš Ozols"),
    ("cp1257", "Žygimantas Šimkus,Gabrielė Kazlauskaitė,Rūta Vaičiūtė"),
    ("cp1255", "דוד כהן,שרה לוי,נועם מזרחי"),
    ("cp1256", "محمد علي,فاطمة حسن,يوسف إبراهيم"),
    ("cp932", "佐藤 さくら,鈴木 太郎,高橋 ケン"),
    ("cp949", "김민준,이서연,박지호"),
    ("gbk", "王芳,李明,张伟,刘洋"),
    ("cp950", "陳怡君,林志豪,黃淑芬,張家瑋"),
    ("cp874", "สมชาย ใจดี,มาลี ศรีสุข,ณัฐวุฒิ แก้วมณี"),
    ("cp850", "Zoë Müller,José García,Chloé Dubois"),
    ("mac_roman", "Zoë Müller,José García,Chloé Dubois"),
]


@pytest.mark.parametrize(("encoding", "names"), LISTS)
def test_a_list_reads_rightly_in_its_own_countrys_encoding(encoding, names):
    saved = ("Name\r\n" + names.replace(",", "\r\n")).encode(encoding)
    assert read_roster(saved) == names.split(",")


def test_the_right_reading_of_a_single_name_is_always_on_offer():
    for encoding, names in LISTS:
        for name in names.split(","):
            data = name.encode(encoding)
            offered = [decode(data, way.encoding) for way in ways_to_read(data)]
            assert name in (offered or [decode(data)])
            assert len(set(offered)) == len(offered)


def test_a_western_name_is_never_taken_for_another_alphabet():
    names = ",".join(names for encoding, names in LISTS if encoding == "cp1252").split(",")
    for name in [
        *names,
        "Sam O’Neil",
        "D’Arcy",
        "Ana – 7B",
        "Ana “Annie” Lee",
        "McÉvoy",
        "Lee\xa0Roy",
    ]:
        assert decode(f"Ben\n{name}".encode("cp1252")) == f"Ben\n{name}"


def test_unicode_needs_no_choice():
    assert ways_to_read("Zoë".encode()) == ways_to_read("Zoë".encode("utf-16")) == []
