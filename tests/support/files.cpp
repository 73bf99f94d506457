#include "tests/support/files.h"

#include "engine/read/file.h"
#include "tests/support/support.h"

#include <fmt/format.h>
#include <liblzf/lzf.h>
#include <zip.h>

#include <array>
#include <bit>

namespace fenceline::test {
namespace {

template <typename Value>
std::string packed(std::initializer_list<Value> values, bool isBigEndian = false) {
    std::string bytes;
    for (const Value value : values) {
        auto cell = std::bit_cast<std::array<char, sizeof(Value)>>(value);
        if (isBigEndian != (std::endian::native == std::endian::big))
            std::ranges::reverse(cell);
        bytes.append(cell.begin(), cell.end());
    }
    return bytes;
}

std::string ply(const std::string& format, const std::string& type, const std::string& body) {
    return "ply\nformat " + format +
           " 1.0\ncomment a face comes first\nelement face 1\nproperty list uchar uchar corners\n"
           "element vertex 2\nproperty " +
           type + " x\nproperty " + type + " y\nproperty " + type + " z\nproperty uchar red\nend_header\n" +
           body;
}

std::string pcd(const std::string& storage, const std::string& body) {
    return "# .PCD v0.7\nVERSION 0.7\nFIELDS x y z rgb\nSIZE 4 4 4 4\nTYPE f f f U\nCOUNT 1 1 1 1\nWIDTH "
           "2\nHEIGHT 1\nPOINTS 2\nDATA " +
           storage + '\n' + body;
}

std::string compressed(const std::string& bytes) {
    std::string small(2 * bytes.size(), '\0');
    const auto size = static_cast<std::uint32_t>(bytes.size());
    small.resize(lzf_compress(bytes.data(), size, small.data(), 2 * size));
    return packed({static_cast<std::uint32_t>(small.size()), size}) + small;
}

std::string las() {
    std::string bytes = "LASF" + std::string(223, '\0');
    bytes.replace(24, 2, "\1\2");
    bytes.replace(96, 4, packed({227U}));
    bytes.replace(105, 6, packed<std::uint16_t>({20}) + packed({2U}));
    bytes.replace(131, 48, packed({0.01, 0.01, 0.01, 1.0, 0.0, 0.0}));
    return bytes + packed({50, -200, 300, 7, 0}) + packed({300, 525, 600, 9, 0});
}

} // namespace

std::string npy(const std::string& header, const std::string& cells) {
    return std::string("\x93NUMPY\1\0", 8) + packed({static_cast<std::uint16_t>(header.size())}) + header +
           cells;
}

std::string workbook(const std::string& rows, const std::string& otherRows) {
    const auto sheet = [](const std::string& body) {
        return "<worksheet><sheetData>" + body + "</sheetData></worksheet>";
    };
    std::string relations =
        R"(<Relationship Type="x/sharedStrings" Target="../texts.xml"/><Relationship Type="x/styles" Target="/book/styles.xml"/>)";
    for (const int id : {1, 2, 3})
        relations += fmt::format(R"(<Relationship Type="x/worksheet" Id="r{0}" Target="s{0}.xml"/>)", id);
    const std::map<std::string, std::string> parts{
        {"_rels/.rels",
         R"(<Relationships><Relationship Type="x/officeDocument" Target="book/main.xml"/></Relationships>)"},
        {"book/main.xml",
         R"(<workbook xmlns:r="r"><sheet name="Notes" r:id="r1"/><sheet name="Data" r:id="r2"/><sheet name="Other" r:id="r3"/><calcPr fullCalcOnLoad="1"/></workbook>)"},
        {"book/_rels/main.xml.rels", "<Relationships>" + relations + "</Relationships>"},
        {"texts.xml", "<sst><si><t>Title, "
                      "long</t></si><si><r><t>da</t></r><r><rPr><b/></rPr><t>y</t></r><rPh><t>no</"
                      "t></rPh></si><si><t>x</t></si></sst>"},
        {"book/styles.xml",
         R"(<styleSheet><numFmt numFmtId="164" formatCode="0.0 &quot;days&quot;"/><numFmt numFmtId="165" formatCode="00000"/><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
                             <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="31"/><xf numFmtId="165"/><xf numFmtId="20"/></cellXfs></styleSheet>)"},
        {"book/s1.xml", sheet(R"(<row><c t="s"><v>0</v></c></row>)")},
        {"book/s2.xml", sheet(rows)},
        {"book/s3.xml", sheet(otherRows)}};
    const Folder folder;
    const std::string path = folder.filePath("book.xlsx").toStdString();
    zip_t* archive = zip_open(path.c_str(), ZIP_CREATE, nullptr);
    for (const auto& [name, xml] : parts)
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, xml.data(), xml.size(), 0), 0);
    zip_close(archive);
    return std::string(InputFile(path).bytes());
}

const std::map<std::string, std::string>& exampleFiles() {
    static const std::string first = packed({1.5F, -2.0F, 3.0F});
    static const std::string second = packed({4.0F, 5.25F, 6.0F});
    static const std::string byColumn = packed({1.5F, 4.0F, -2.0F, 5.25F, 3.0F, 6.0F});
    static const std::map<std::string, std::string> files{
        {"plain.csv", "x,y,z\n1.5,-2,3\n4,5.25,6\n"},
        {"plain.xyz", "1.5 -2 3 200\n4 5.25 6 100\n"},
        {"scans.PTS", "1\n1.5 -2 3 200\n1\n4 5.25 6 100\n"},
        {"named.asc", "//X Y Z R\n2\n1.5 -2 3 200\n4 5.25 6 100\n"},
        {"text.ply", ply("ascii", "float", "2 0 1\n1.5 -2 3 9\n4 5.25 6 8\n")},
        {"little.ply", ply("binary_little_endian", "float", "\2\1\1" + first + '\7' + second + '\6')},
        {"big.ply",
         ply("binary_big_endian", "double",
             "\2\1\1" + packed({1.5, -2.0, 3.0}, true) + '\7' + packed({4.0, 5.25, 6.0}, true) + '\6')},
        {"text.pcd", pcd("ascii", "1.5 -2 3 7\n4 5.25 6 8\n")},
        {"binary.pcd", pcd("binary", first + "rgba" + second + "rgba")},
        {"compressed.pcd", pcd("binary_compressed", compressed(byColumn + "rgbargba"))},
        {"rows.npy", npy("{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }", first + second)},
        {"columns.npy", npy("{'descr': '<f4', 'fortran_order': True, 'shape': (2, 3), }", byColumn)},
        {"records.npy",
         npy("{'descr': [('tag', '|S2'), ('p', '<f4', (3,))], 'fortran_order': False, 'shape': (2,), }",
             "ab" + first + "cd" + second)},
        {"old.las", las()},
        {"weka.arff", "% about\n@RELATION r\n@attribute 'x pos' real\n@attribute y real\n@attribute kind {a, "
                      "'b, c'}\n@attribute z real\n"
                      "@data\n1.5, -2, 'b, c', 3 % dense\n{0 4, 1 5.25, 3 6}\n"},
        {"book.xlsx", workbook(R"(<row r="1"><c r="A1" t="s"><v>0</v></c></row>
            <row r="3"><c r="B3" t="s"><v>1</v></c><c t="s"><v>2</v></c><c t="inlineStr"><is><t>y</t></is></c><c t="str"><f>z</f><v>z</v></c></row>
            <row r="4"><c r="B4" s="1"><v>45000</v></c><c s="2"><v>1.5</v></c><c><v>-2</v></c><c><v>3</v></c></row>
            <row r="6"><c r="B6" s="1"><v>45001</v></c><c><v>4</v></c><c><v>5.25</v></c><c><f>2*3</f><v>6</v></c></row>)")}};
    return files;
}

} // namespace fenceline::test
