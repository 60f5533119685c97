/** Short model-written traces, as input records. */
export const WORD_PROBLEMS = [
  {
    id: 'muffins',
    question: 'Mia bakes 7 trays of 12 muffins and sells 59. How many muffins are left?',
    gold: '25',
    response:
      '<think>Mia bakes 7 * 12 = 84 muffins. After selling 59, she has 84 - 59 = 25 muffins left. The answer is 25.</think>25',
  },
  {
    id: 'prices',
    question:
      'A pen costs $3 and a book costs $11. Tom buys 4 pens and 2 books with a $50 note. What is his change?',
    gold: '16',
    response:
      '<think>The pens cost 4 x $3 = $12. The books cost 2 x $11 = $22. Together he spends $12 + $22 = $34. So his change is $50 - $34 = $16.</think>The answer is 16.',
  },
  {
    id: 'in-words',
    question: 'A bus has 9 rows of 4 seats, and 23 are taken. How many seats are free?',
    gold: '13',
    response:
      '<think>First the seats. 9 times 4 is 36, so the bus has 36 seats. Then 36 minus 23 is 13. So the answer is 13.</think>',
  },
  {
    id: 'units',
    question: 'Ana cycles at 18 km per hour for 3 hours, then walks 7 km. How far does she go?',
    gold: '61',
    response:
      '<think>She cycles 18 km/hour * 3 hours = 54 km. With the walk, the total distance is 54 km + 7 km = 61 km.</think>The answer is 61.',
  },
  {
    id: 'percent',
    question: 'A coat costs 80 euros and is reduced by 15%. What is the new price?',
    gold: '68',
    response:
      '<think>The discount is 15% of 80, which is 12 euros. So the new price is 80 - 12 = 68 euros.</think>\\boxed{68}',
  },
  {
    id: 'linear',
    question: 'Solve 5x - 7 = 2x + 11.',
    gold: '6',
    response:
      '<think>We have 5x - 7 = 2x + 11. Subtracting 2x from both sides gives 3x - 7 = 11. Adding 7 to both sides gives 3x = 18. So x = 6.</think>The answer is 6.',
  },
  {
    id: 'ages',
    question: 'Ben is three times as old as Kim, and their ages add up to 52. How old is Ben?',
    gold: '39',
    response:
      "<think>Let k be Kim's age. Then k + 3k = 52, so 4k = 52 and k = 13. Ben is 3 * 13 = 39 years old.</think>The answer is 39.",
  },
  {
    id: 'pre-cut',
    question:
      'A tank holds 240 litres. A third is used, then 45 litres are added. How much is in it?',
    gold: '205',
    steps: [
      'The water used is 240 / 3 = 80 litres.',
      'That leaves 240 - 80 = 160 litres in the tank.',
      'Adding the rest gives 160 + 45 = 205 litres. The answer is 205.',
    ],
  },
  {
    id: 'context',
    context: 'The museum charges 14 pounds for an adult and 6 pounds for a child.',
    question: 'What do 3 adults and 5 children pay?',
    gold: '72',
    response:
      '<think>The adults pay 3 × 14 = 42 pounds. The children pay 5 × 6 = 30 pounds. In all they pay 42 + 30 = 72 pounds.</think>The answer is 72.',
  },
  {
    id: 'choice',
    question: 'A square has a perimeter of 36 cm. What is its area?\nA) 36\nB) 72\nC) 81\nD) 144',
    gold: 'C',
    response:
      '<think>Each side is 36 / 4 = 9 cm. The area is 9 * 9 = 81, which is option C.</think>The answer is C.',
  },
  {
    id: 'chinese',
    question: '书架有6层，每层放25本书，借走了38本。还剩多少本？',
    gold: '112',
    response:
      '<think>书架上一共有6×25=150本书。借走38本后，还剩150-38=112本。所以答案是112。</think>答案是112。',
  },
  {
    id: 'calculator-notes',
    question: 'Lena reads 14 pages a day for 6 days. Her book has 200 pages. How many remain?',
    gold: '116',
    response:
      '<think>In 6 days Lena reads 14*6=<<14*6=84>>84 pages.\nShe has 200-84=<<200-84=116>>116 pages left.</think>#### 116',
  },
];
