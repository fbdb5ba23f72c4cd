// Answers each line of its input with what Intl says. See intl.rs.

const answers = {
    version: () => parseInt(process.versions.cldr),
    number: (tag, value, options) => isUnderstood(options) ? new Intl.NumberFormat(tag, options).format(value) : '?',
    plural: (tag, value, options) => new Intl.PluralRules(tag, options).select(value),
    likely(tag) {
        const locale = new Intl.Locale(tag).maximize();
        return [locale.language, locale.script, locale.region].join(' ');
    },
    direction(tag) {
        const locale = new Intl.Locale(tag).maximize();
        return (locale.textInfo ?? locale.getTextInfo()).direction;
    },
};

// Node 18 lacks the options that came with the third edition of NumberFormat.
const hasThirdEdition = 'roundingMode' in new Intl.NumberFormat().resolvedOptions();

function isUnderstood(options) {
    return hasThirdEdition || !(options.roundingMode || options.signDisplay === 'negative' || options.useGrouping === 'min2');
}

for (const line of require('fs').readFileSync(process.argv[2], 'utf8').split('\n')) {
    const [question, tag, value, text] = line.split('|');
    // Fluent has no booleans.
    const options = new Function(`return {${text ?? ''}}`.replace('"false"', 'false'))();
    console.log(answers[question](tag, Number(value), options));
}
