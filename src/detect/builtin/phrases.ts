/** Phrases that say what a step is doing. Each cue has its English and its Chinese forms. */
export const CUE_PHRASES = {
  wait: 'wait|hold on|hang on|等等|等一下|慢着|且慢|稍等',
  check:
    'check|checking|verify|verifying|verification|confirm|make sure|ensure|recheck|validate|' +
    'to be sure|to be thorough|to be safe|just to|sanity|test|recalculate|recompute|recount|' +
    '检查|验证|检验|验算|核对|确认|确保|复查|核实|保险起见',
  again:
    'again|once more|one more time|recap|summarize|summary|restate|go through|go over|' +
    '再次|重新|一遍|再算|再看|再想|总结|回顾|综上',
  alternative:
    'alternatively|another way|another approach|another method|another thought|alternative|' +
    'different approach|different method|different way|differently|' +
    '另一种|换一种|换个|换种|或者|另一个方法|其他方法|别的方法|也可以|方法二|解法二',
  agreement:
    'same result|same answer|same as|same thing|matches|consistent|checks out|confirms|' +
    "confirmed|indeed|yep|yes|that's correct|is correct|seems correct|seems right|that's right|" +
    'still|holds|as expected|一致|相同|一样|没错|正确|没问题|确实|无误|吻合|是对的|仍然|还是',
  earlier:
    'earlier|before|previous|previously|already|above|initial|initially|as i|as we|' +
    '之前|前面|刚才|已经|上面|先前',
  confidence:
    'confident|i think|pretty sure|solid|all methods|both methods|no mistakes|' +
    '确信|有信心|我认为|我觉得|两种方法',
  answer: 'answer|boxed|答案|故选',
  final: 'final answer|boxed|最终答案|最后答案',
  conclusion: 'therefore|thus|hence|所以|因此|于是|从而',
  error:
    "mistake|wrong|error|incorrect|contradiction|contradicts|oops|can't be|not correct|" +
    "doesn't match|discrepancy|conflicting|impossible|confusing|confused|" +
    '不对|错了|错误|矛盾|有误|算错|不可能',
  doubt: 'maybe|perhaps|hmm|not sure|might|unless|也许|可能|或许|嗯|不确定|难道',
  progress:
    'now|next|then|first|similarly|case|denote|need to|step|' +
    '现在|接下来|然后|首先|下一步|其次|同理|情况|需要',
  problem:
    'problem says|problem states|question says|question is|the problem|the question|题目|题意|原题',
  example: 'for example|suppose|example|try|plug|plugging|例如|比如|假设|代入|试试|代回',
};

/** Cues that mean something only together: "a mistake" is no admission after "if". */
export const SETBACK_PHRASES = {
  fault:
    'made a mistake|made an error|my mistake|my error|the mistake|the error|is wrong|was wrong|' +
    'were wrong|is incorrect|was incorrect|not correct|not right|i forgot|i missed|i overlooked|' +
    'i ignored|miscalculated|miscounted|misread|misapplied|mistakenly|messed up|mixed up|' +
    'overcounted|double counted|should have|oops|oh|ah|corrected|correcting|' +
    '错了|是错的|不对|有误|算错|漏了|漏掉|忘了|忘记|忽略了|弄反|搞混|看错|错在|更正|改正|哦',
  conflict:
    "contradiction|contradicts|conflicting|conflicts|discrepancy|inconsistent|doesn't match|" +
    "does not match|don't match|doesn't agree|doesn't make sense|doesn't add up|doesn't satisfy|" +
    "can't be right|that's a problem|that's impossible|different result|different answer|" +
    'but the problem says|but the problem states|but the question says|but earlier|' +
    '矛盾|不符|不一致|对不上|不满足|说不通|不合理|但题目|可是题目|但是题目',
  hedge:
    'if|whether|could|possible|in case|no mistake|no contradiction|not a contradiction|' +
    "don't think|don't see|didn't|haven't|sure|如果|是否|有没有|会不会|是不是|没有|不矛盾",
};

/** Words that carry no content. */
export const FUNCTION_WORDS =
  'the an and or but so if then that this these those it its is are was were be been being am ' +
  'of in on at to for from by with as into about than we me my you they them there here let ll ve ' +
  're do does did don doesn have has had can could would should will not no yes which what how ' +
  'when where because since also just now all each both some any get gives wait hmm okay ok maybe ' +
  'perhaps think need see check again therefore thus alternatively another way actually ' +
  'well make sure same seems correct first next ' +
  '的 了 是 在 我 们 这 那 个 和 与 就 也 都 而 但 所 以 因 为 此 有 不 一 下 要 可 么 吗 呢 吧 让 再 对 到 得 嗯 即 则';

/** Words after which a number or a formula is a result. */
export const RESULT_WORDS = 'is are be equals get gives gets boxed approximately 是 为 得 到 于';

/** LaTeX commands that only lay a formula out, so that `2 \cdot x` reads as `2x`. */
export const LAYOUT_WORDS = 'left right frac dfrac text cdot times quad begin end';

/** Words that belong to the formula around them. */
export const MATH_WORDS = 'sqrt pi sin cos tan log ln theta alpha beta binom circ';
