import { type Message, say } from "@/lib/platform/message";
import { shorten } from "@/lib/platform/shorten";
import { termsOf, wordsOf } from "@/lib/routing/search/words";

const MAX_WORDS = 80;
const MIN_TELLING_TERMS = 2;
/** Enough to tell that a description is too long. */
const READ_CHARACTERS = 2_000;

const EMPTY_WORDS = `tool skill function helper utility assistant api service feature thing stuff something
  anything everything various general generic common misc miscellaneous different several many multiple all other
  related relevant useful helpful handy powerful simple basic smart kind type sort etc more use handle process manage
  perform deal work get provide support return run execute operation action task request data information info
  item content result user todo tbd description test new needed`;
const EMPTY_CHINESE =
  /工具|技能|功能|助手|接口|服务|事情|事务|东西|各种|各类|多种|通用|常见|常用|相关|其他|所有|一些|一个|这个|这是|处理|管理|执行|进行|提供|支持|获取|返回|帮助|用于|用来|可以|操作|任务|请求|数据|信息|内容|结果|问题|用户|等等|强大|实用|测试|描述|[的和与及等]/g;
const EMPTY_TERMS = new Set(termsOf(EMPTY_WORDS));

const ANSWER = "(?:output|response|answer|reply|result)s?";
/** Orders on how to answer. Saying what the skill returns is none. */
const OUTPUT_RULES = [
  /(?:^|\b(?:always|only|must|should|please|never|do not|don't) )(?:respond|reply|answer|output) (?:only |always |it )?(?:in|as|with|using) .{0,20}\b(?:json|markdown|xml|yaml|csv|tables?|bullets?|lists?|english|chinese|tone|format|sentences?|words)\b/i,
  new RegExp(`\\b${ANSWER} (?:format ?:|(?:format )?(?:must|should|shall|has to)\\b)`, "i"),
  new RegExp(`^(?:keep|limit|format|start|begin|end) (?:the|your|each|every|all) ${ANSWER}\\b`, "i"),
  /^(?:(?:always|you must|you should) (?:return|respond|reply|answer|output|cite)|return only|(?:respond|reply|answer|output) only)\b/i,
  /^(?:do not|don't|never) (?:include|add|output|use) .{0,30}\b(?:explanations?|markdown|emojis?|commentary|preamble|extra text)\b/i,
  /^(?:be (?:concise|brief|polite|friendly)|use (?:bullet points|markdown|an? \w+ tone))\b/i,
  /(?:输出|回复|回答|返回)(?:的)?(?:格式|结果|内容)?(?:时)?(?:必须|务必|应当|应该|不得|不要|不能超过|不超过)|(?:输出|回复|回答)(?:格式|要求)[:：为]/,
  /(?:请|必须|务必|始终|一律|只能)(?:严格)?(?:以|用|使用|按).{1,20}(?:输出|回复|回答|返回)/,
  /(?:不要|禁止|不得)(?:输出|添加|包含).{0,10}(?:解释|说明|多余|额外)|语气(?:要|应|必须|保持)/,
];

function isVague(text: string): boolean {
  const terms = termsOf(text.replace(EMPTY_CHINESE, " ")).filter((term) => !EMPTY_TERMS.has(term));
  return new Set(terms).size < MIN_TELLING_TERMS;
}

function outputRuleIn(text: string): string | undefined {
  const sentences = text.split(/(?<=[.!?;])\s+|(?<=[。！？；\n])/).map((sentence) => sentence.trim());
  return sentences.find((sentence) => OUTPUT_RULES.some((rule) => rule.test(sentence)));
}

/** What makes a description hard to choose a skill by, in English or Chinese. */
export function descriptionAdvice(description: string): Message[] {
  const text = description.slice(0, READ_CHARACTERS);
  const rule = outputRuleIn(text);
  return [
    isVague(text) && say("advice.vague"),
    wordsOf(text).length > MAX_WORDS && say("advice.too_wordy", { max: MAX_WORDS }),
    rule && say("advice.says_how_to_answer", { rule: shorten(rule, 80) }),
  ].filter((message) => typeof message === "object" && message !== null);
}
