#include "compiler/source/accents.h"

#include <array>
#include <string_view>

namespace drillbook {
namespace {

struct Accent {
  char32_t mark;
  std::u32string_view bare;
  std::u32string_view accented;
};

constexpr std::array accents{
    Accent{0x300, U"AEIOUaeiouÜüNnЕИеиÂâĂăÊêÔôƠơƯưYy", U"ÀÈÌÒÙàèìòùǛǜǸǹЀЍѐѝẦầẰằỀềỒồỜờỪừỲỳ"},
    Accent{0x301, U"AEIOUYaeiouyCcLlNnRrSsZzÜüGgÅåÆæØøΑΕΗΙΟΥΩϊαεηιϋουωГКгкÂâĂăÊêÔôƠơƯư",
           U"ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹźǗǘǴǵǺǻǼǽǾǿΆΈΉΊΌΎΏΐάέήίΰόύώЃЌѓќẤấẮắẾếỐốỚớỨứ"},
    Accent{0x302, U"AEIOUaeiouCcGgHhJjSsWwYyẠạẸẹỌọ", U"ÂÊÎÔÛâêîôûĈĉĜĝĤĥĴĵŜŝŴŵŶŷẬậỆệỘộ"},
    Accent{0x303, U"ANOanoIiUuÂâĂăEeÊêÔôƠơƯưYy", U"ÃÑÕãñõĨĩŨũẪẫẴẵẼẽỄễỖỗỠỡỮữỸỹ"},
    Accent{0x304, U"AaEeIiOoUuÜüÄäȦȧÆæǪǫ", U"ĀāĒēĪīŌōŪūǕǖǞǟǠǡǢǣǬǭ"},
    Accent{0x306, U"AaEeGgIiOoUuУИиуẠạ", U"ĂăĔĕĞğĬĭŎŏŬŭЎЙйўẶặ"},
    Accent{0x307, U"CcEeGgIZz", U"ĊċĖėĠġİŻż"},
    Accent{0x308, U"AEIOUaeiouyYΙΥιυЕІеі", U"ÄËÏÖÜäëïöüÿŸΪΫϊϋЁЇёї"},
    Accent{0x309, U"AaÂâĂăEeÊêIiOoÔôƠơUuƯưYy", U"ẢảẨẩẲẳẺẻỂểỈỉỎỏỔổỞởỦủỬửỶỷ"},
    Accent{0x30A, U"AaUu", U"ÅåŮů"},
    Accent{0x30B, U"OoUu", U"ŐőŰű"},
    Accent{0x30C, U"CcDdEeLlNnRrSsTtZzAaIiOoUuÜüGgKkƷʒj", U"ČčĎďĚěĽľŇňŘřŠšŤťŽžǍǎǏǐǑǒǓǔǙǚǦǧǨǩǮǯǰ"},
    Accent{0x30F, U"AaEeIiOoRrUu", U"ȀȁȄȅȈȉȌȍȐȑȔȕ"},
    Accent{0x311, U"AaEeIiOoRrUu", U"ȂȃȆȇȊȋȎȏȒȓȖȗ"},
    Accent{0x31B, U"OoUu", U"ƠơƯư"},
    Accent{0x323, U"AaEeIiOoƠơUuƯưYy", U"ẠạẸẹỊịỌọỢợỤụỰựỴỵ"},
    Accent{0x326, U"SsTt", U"ȘșȚț"},
    Accent{0x327, U"CcGgKkLlNnRrSsTt", U"ÇçĢģĶķĻļŅņŖŗŞşŢţ"},
    Accent{0x328, U"AaEeIiUuOo", U"ĄąĘęĮįŲųǪǫ"},
};

}  // namespace

std::optional<char32_t> with_accent(char32_t letter, char32_t accent) {
  for (const Accent& each : accents) {
    if (const std::size_t at = each.mark == accent ? each.bare.find(letter) : std::u32string_view::npos;
        at != std::u32string_view::npos) {
      return each.accented[at];
    }
  }
  return std::nullopt;
}

char32_t without_accent(char32_t letter) {
  if (letter < 0x80) {
    return letter;
  }
  for (const Accent& each : accents) {
    if (const std::size_t at = each.accented.find(letter); at != std::u32string_view::npos) {
      return each.bare[at];
    }
  }
  return letter;
}

}  // namespace drillbook
